#include "os/launch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/numbers.h"
#include "os/files.h"

/* The first of these variables that holds a number, or -1. */
static int first_number(const char *const *names)
{
    for (; *names; names++) {
        const char *text = getenv(*names);
        uint64_t value;
        if (text && nq_take_number(&text, 10, INT32_MAX, &value) && !*text)
            return (int)value;
    }
    return -1;
}

#define NUMBER_IN(...) first_number((const char *const[]){__VA_ARGS__, NULL})

nq_launch nq_launch_detect(void)
{
    int rank = NUMBER_IN("OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PMI_ID", "MV2_COMM_WORLD_RANK",
                         "MPIRUN_RANK", "PALS_RANKID", "ALPS_APP_PE");
    /* An mpirun inside a Slurm job starts its daemons with srun, so Slurm's numbers count only without its own. */
    int tasks = NUMBER_IN("OMPI_COMM_WORLD_SIZE"), step_tasks = NUMBER_IN("SLURM_STEP_NUM_TASKS");
    bool by_srun = step_tasks > 0 && tasks < 0 && !getenv("MPI_LOCALNRANKS");
    tasks = by_srun ? step_tasks : NUMBER_IN("OMPI_COMM_WORLD_SIZE", "PMI_SIZE");
    int own = rank >= 0 ? rank : by_srun ? NUMBER_IN("SLURM_PROCID") : 0;
    return (nq_launch){.by_mpi = rank >= 0, .by_srun = by_srun, .rank = NQ_MAX(own, 0), .tasks = NQ_MAX(tasks, 1)};
}

nq_status nq_launch_check(nq_launch launch, int ranks, nq_error *err)
{
    if (ranks == 1 && launch.tasks > 1)
        return nq_fail(
            err, NQ_ERR_INPUT, "%d tasks were started as separate singletons, and each would count everything; %s",
            launch.tasks,
            launch.by_srun ? "use srun --mpi=pmix, or mpirun" : "use the mpirun of the MPI that built this program");
    if (ranks > NQ_MAX_RANKS)
        return nq_fail(err, NQ_ERR_INPUT, "%d ranks are more than %d; use fewer, with --threads", ranks, NQ_MAX_RANKS);
    return NQ_OK;
}

int nq_launch_threads(nq_launch launch, int cores)
{
    int threads = NUMBER_IN("SLURM_CPUS_PER_TASK");
    if (threads < 1)
        threads = launch.by_mpi ? 1 : cores;
    return NQ_MIN(threads, NQ_MAX_THREADS);
}

bool nq_launch_has_terminal(nq_launch launch)
{
    const char *type = getenv("TERM");
    if (launch.by_srun || (type && !strcmp(type, "dumb")))
        return false;
    if (!launch.by_mpi)
        return isatty(STDERR_FILENO);
    char target[32] = "";
    return readlink(nq_path_of("/proc/%d/fd/2", (int)getppid()).text, target, sizeof target - 1) > 0 &&
           (!strncmp(target, "/dev/pts/", 9) || !strncmp(target, "/dev/tty", 8));
}
