#include "os/mpirun_killer.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/numbers.h"
#include "os/files.h"
#include "os/process.h"

enum { TIMEOUT_S = 5, POLLS_PER_S = 10, MOST_OPEN_FILES = 1 << 20 };

/* jobs/mpirun.sh looks for the words "kill mpirun". */
static const char REQUEST[] =
    "nqueens-mpi: if the job does not end now, kill mpirun: it is waiting for a silent host\n";

/* glibc 2.28 has no closefrom. The loop is bounded, as a container may allow a billion open files. */
static void close_all_files(void)
{
    long limit = sysconf(_SC_OPEN_MAX);
    for (int fd = 0; fd < NQ_MIN(limit, MOST_OPEN_FILES); fd++)
        close(fd);
}

/* It looks often, so that no new process can take the id between two looks. */
static bool ends_in_time(pid_t process)
{
    for (double until_s = nq_now_s() + TIMEOUT_S; !kill(process, 0); nq_sleep(1.0 / POLLS_PER_S))
        if (nq_now_s() >= until_s)
            return false;
    return true;
}

void nq_mpirun_killer_start(void)
{
    pid_t parent = getppid();
    nq_short_text name = nq_process_name(parent);
    if (!strcmp(name.text, "orted") || !strcmp(name.text, "prted")) /* mpirun's daemon on another host */
        nq_write_all(STDERR_FILENO, REQUEST, strlen(REQUEST));
    if (!nq_is_mpirun_name(name.text) || fork())
        return;
    setsid();          /* mpirun kills the rank's process group */
    close_all_files(); /* and waits for its pipes and sockets to close */
    if (!ends_in_time(parent))
        kill(parent, SIGKILL); /* in this state it ignores one SIGTERM and crashes on the next */
    _exit(0);
}
