#include "os/launch.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/numbers.h"
#include "os/process.h"

int nq_first_number(const char *const *names)
{
    for (; *names; names++) {
        const char *text = getenv(*names);
        uint64_t value;
        if (text && nq_take_number(&text, 10, INT32_MAX, &value) && !*text)
            return (int)value;
    }
    return -1;
}

/* Whether a process has options at most, as a shell has that reads commands from its user and not from a script. */
static bool has_no_operands(pid_t process)
{
    nq_arguments arguments = nq_process_arguments(process);
    bool none = true;
    for (size_t i = 1; i < arguments.count; i++)
        none &= arguments.words[i][0] == '-';
    nq_arguments_free(&arguments);
    return none;
}

/* Whether the user typed our command into the shell of `srun -n 4 --pty bash`. That shell is task 0 and has the
 * variables of a step of four, but no other task runs what it starts.
 *
 * Two other cases have the same variables. A step that is started from that shell inherits them; but Slurm gives a
 * session of its own only to the task that has the terminal. And under MPI, `srun --pty SCRIPT` may be a job whose
 * other ranks are waiting for this one. */
static bool is_in_step_shell(bool by_mpi)
{
    pid_t shell = NQ_NUMBER_IN("SLURM_TASK_PID");
    if (!getenv("SLURM_PTY_PORT") || NQ_NUMBER_IN("SLURM_PROCID") > 0 || shell == getpid())
        return false;
    pid_t session = getsid(shell); /* fails inside a container, which hides the shell */
    return session < 0 || (session == shell && (!by_mpi || has_no_operands(shell)));
}

nq_launch nq_launch_detect(void)
{
    int rank = NQ_NUMBER_IN("OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PMI_ID", "MV2_COMM_WORLD_RANK",
                            "MPIRUN_RANK", "PALS_RANKID", "ALPS_APP_PE");
    /* An mpirun inside a Slurm job starts its daemons with srun, so Slurm's numbers count only without its own. */
    int step_tasks = NQ_NUMBER_IN("SLURM_STEP_NUM_TASKS");
    bool by_mpi = rank >= 0, by_srun = step_tasks > 0 && NQ_NUMBER_IN("OMPI_COMM_WORLD_SIZE", "MPI_LOCALNRANKS") < 0;
    if (by_srun ? is_in_step_shell(by_mpi) : !by_mpi)
        return (nq_launch){.tasks = 1};
    int task = by_mpi ? rank : NQ_NUMBER_IN("SLURM_PROCID");
    int tasks = by_srun ? step_tasks : NQ_NUMBER_IN("OMPI_COMM_WORLD_SIZE", "PMI_SIZE");
    return (nq_launch){.by_mpi = by_mpi, .by_srun = by_srun, .task = NQ_MAX(task, 0), .tasks = NQ_MAX(tasks, 0)};
}

int nq_launch_threads(nq_launch launch, const nq_topology *topology)
{
    int threads = NQ_NUMBER_IN("SLURM_CPUS_PER_TASK");
    if (threads < 1)
        threads = launch.by_mpi || launch.tasks > 1 ? 1 : topology->cores;
    return NQ_MIN(NQ_MIN(threads, topology->quota_cpus), NQ_MAX_THREADS);
}

bool nq_launch_has_terminal(nq_launch launch)
{
    const char *type = getenv("TERM");
    if (launch.by_srun || (type && !strcmp(type, "dumb")))
        return false;
    return launch.by_mpi ? nq_process_writes_to_terminal(getppid()) : isatty(STDERR_FILENO);
}
