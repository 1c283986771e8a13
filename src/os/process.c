#include "os/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/numbers.h"
#include "os/files.h"

void nq_host_name(char *name, size_t room)
{
    char host[256] = "unknown";
    gethostname(host, sizeof host - 1);
    nq_copy_name(name, room, host);
}

nq_short_text nq_process_name(pid_t process)
{
    nq_short_text name;
    nq_read_first_line(nq_path_of("/proc/%d/comm", (int)process).text, name.text, sizeof name.text);
    return name;
}

bool nq_is_mpirun_name(const char *name)
{
    static const char *const names[] = {"mpirun",       "mpirun.openmpi", "mpiexec.openmpi", "orterun",      "prterun",
                                        "mpirun.mpich", "mpiexec",        "mpiexec.mpich",   "mpiexec.hydra"};
    for (size_t i = 0; i < NQ_LENGTH(names); i++)
        if (!strcmp(name, names[i]))
            return true;
    return false;
}

/* The fields of /proc/PID/stat that follow "pid (name) ". The name may hold anything, brackets too. */
typedef struct {
    char state;
    pid_t parent;
} process_stat;

static process_stat read_stat(pid_t process)
{
    char line[256];
    nq_read_first_line(nq_path_of("/proc/%d/stat", (int)process).text, line, sizeof line);
    const char *rest = strrchr(line, ')');
    if (!rest || strlen(rest) < strlen(") S 1"))
        return (process_stat){0};
    return (process_stat){.state = rest[2], .parent = (pid_t)strtol(rest + 3, NULL, 10)};
}

/* kill() also finds a zombie, and in a container without an init process an orphan stays one for good. */
bool nq_process_is_alive(pid_t process)
{
    return process > 0 && (!kill(process, 0) || errno == EPERM) && read_stat(process).state != 'Z';
}

pid_t nq_process_find_mpirun(void)
{
    pid_t process = getppid();
    while (process && !nq_is_mpirun_name(nq_process_name(process).text))
        process = read_stat(process).parent;
    return process;
}

bool nq_process_writes_to_terminal(pid_t process)
{
    char target[32] = "";
    return readlink(nq_path_of("/proc/%d/fd/2", (int)process).text, target, sizeof target - 1) > 0 &&
           (!strncmp(target, "/dev/pts/", 9) || !strncmp(target, "/dev/tty", 8));
}

nq_arguments nq_process_arguments(pid_t process)
{
    nq_arguments arguments = {0};
    FILE *stream = fopen(nq_path_of("/proc/%d/cmdline", (int)process).text, "re");
    if (!stream)
        return arguments;
    char *word = NULL;
    for (size_t room = 0;
         NQ_RESERVE(arguments.words, room, arguments.count + 1) && getdelim(&word, &(size_t){0}, '\0', stream) > 0;
         word = NULL)
        arguments.words[arguments.count++] = word;
    free(word);
    fclose(stream);
    return arguments;
}

void nq_arguments_free(nq_arguments *arguments)
{
    for (size_t i = 0; i < arguments->count; i++)
        free(arguments->words[i]);
    free(arguments->words);
    *arguments = (nq_arguments){0};
}

uint64_t nq_process_raise_file_limit(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    return setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) ? limit.rlim_cur : limit.rlim_max;
}
