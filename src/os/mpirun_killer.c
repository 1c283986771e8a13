#include "os/mpirun_killer.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/numbers.h"
#include "os/clock.h"
#include "os/files.h"

enum { PATIENCE_S = 5 };

/* The process is known by a descriptor of its /proc directory, which a later one with the same id cannot revive. */
static bool is_launcher(int process)
{
    static const char *const names[] = {"mpirun\n", "mpiexec\n", "orterun\n", "prterun\n"};
    char name[32] = "";
    int fd = openat(process, "comm", O_RDONLY);
    if (fd < 0)
        return false;
    bool known = read(fd, name, sizeof name - 1) > 0;
    close(fd);
    for (size_t i = 0; known && i < NQ_LENGTH(names); i++)
        if (!strcmp(name, names[i]))
            return true;
    return false;
}

static nq_status close_unless_input(const char *name, void *context, nq_error *err)
{
    (void)context, (void)err;
    uint64_t fd;
    if (nq_take_number(&name, 10, INT_MAX, &fd) && fd != STDIN_FILENO)
        close((int)fd);
    return NQ_OK;
}

void nq_mpirun_killer_start(void)
{
    pid_t parent = getppid();
    int process = open(nq_path_of("/proc/%d", (int)parent).text, O_RDONLY | O_DIRECTORY);
    if (process < 0 || !is_launcher(process) || fork())
        return;
    setsid(); /* the launcher kills the rank's process group, and waits for its pipes and sockets to close */
    process = dup2(process, STDIN_FILENO);
    nq_each_entry("/proc/self/fd", close_unless_input, NULL, NULL);
    for (int second = 0; second < PATIENCE_S && is_launcher(process); second++)
        nq_sleep(1);
    if (is_launcher(process))
        kill(parent, SIGKILL); /* in this state it ignores one SIGTERM and crashes on the next */
    _exit(0);
}
