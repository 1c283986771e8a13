#include "os/mpirun_killer.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/numbers.h"
#include "os/files.h"
#include "os/process.h"

enum { TIMEOUT_S = 5 };

/* jobs/mpirun.sh looks for the words "kill mpirun". */
static const char REQUEST[] =
    "nqueens-mpi: if the job does not end now, kill mpirun: it is waiting for a silent host\n";

static nq_status close_unless_input(const char *name, void *context, nq_error *err)
{
    (void)context, (void)err;
    uint64_t fd;
    if (nq_take_number(&name, 10, INT_MAX, &fd) && fd != STDIN_FILENO)
        close((int)fd);
    return NQ_OK;
}

/* The standard input is the /proc directory of mpirun, which a later process with the same id cannot revive. */
static bool mpirun_is_there(void)
{
    return !faccessat(STDIN_FILENO, "comm", F_OK, 0);
}

void nq_mpirun_killer_start(void)
{
    pid_t parent = getppid();
    int directory = open(nq_path_of("/proc/%d", (int)parent).text, O_RDONLY | O_DIRECTORY);
    nq_short_text name = nq_process_name(parent);
    if (!strcmp(name.text, "orted") || !strcmp(name.text, "prted")) /* mpirun's daemon on another host */
        nq_write_all(STDERR_FILENO, REQUEST, strlen(REQUEST));
    if (directory < 0 || !nq_is_mpirun_name(name.text) || fork())
        return;
    setsid(); /* the launcher kills the rank's process group, and waits for its pipes and sockets to close */
    dup2(directory, STDIN_FILENO);
    nq_each_entry("/proc/self/fd", close_unless_input, NULL, NULL);
    for (int second = 0; second < TIMEOUT_S && mpirun_is_there(); second++)
        nq_sleep(1);
    if (mpirun_is_there())
        kill(parent, SIGKILL); /* in this state it ignores one SIGTERM and crashes on the next */
    _exit(0);
}
