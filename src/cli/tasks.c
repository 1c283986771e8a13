#include "cli/tasks.h"

#include <inttypes.h>
#include <string.h>

#include "cli/output/say.h"
#include "mpi/world.h"
#include "os/crc.h"
#include "os/process.h"

bool nq_uses_all_ranks(const nq_options *options)
{
    return options->command == NQ_COUNT ||
           (options->command == NQ_VERIFY && (options->sample || options->audit) && !options->dry_run);
}

static uint32_t add_text(uint32_t crc, const char *text)
{
    return text ? nq_crc(crc, text, strlen(text) + 1) : crc;
}

/* A checksum of what a task was asked to do. The ranks of one job may differ in threads, kernel and limits, and a
 * count's workers never look at their own -o, which a wrapper may make different on each host. */
static uint32_t work_of(const nq_options *o)
{
    const int numbers[] = {(int)o->command, o->first_n, o->last_n, o->choices.listed};
    uint32_t crc = add_text(add_text(nq_crc(0, numbers, sizeof numbers), o->audit), o->checked_file);
    for (int row = 0; nq_option_at(row); row++) {
        size_t bytes;
        const void *value = nq_option_value(o, nq_option_at(row), &bytes);
        if (nq_option_at(row)->flags & NQ_CHOOSES_WORK)
            crc = nq_crc(crc, value, bytes);
    }
    bool problem_is_given = o->command == NQ_COUNT && (o->first_n != NQ_N_NOT_GIVEN || nq_has_board(o));
    return problem_is_given ? crc : add_text(crc, o->directory);
}

/* Every task says it, as a launcher may end them all once the first has failed; but only one says all of it. */
static nq_status fail_copies(nq_launch launch, nq_error *err)
{
    const char *cure = launch.by_srun ? "join them with srun --mpi=pmix (--mpi=pmi2 for MPICH or Intel MPI) or mpirun, "
                                        "or give each a --part of its own"
                                      : "use the mpirun of the MPI that built this program";
    if (launch.task)
        return nq_fail(err, NQ_ERR_INPUT, "task %d of %d is alone; %s", launch.task, launch.tasks, cure);
    return nq_fail(err, NQ_ERR_INPUT,
                   "%d tasks were started without an MPI that connects them, and each would count everything; %s",
                   launch.tasks, cure);
}

/* Over TCP, rank 0 holds a socket for each rank. Other networks need none, so a low limit is no reason to refuse. */
static void make_room_for_sockets(nq_launch launch)
{
    enum { OTHER_FILES = 128 }; /* MPI's own, and those of the run directory */
    uint64_t limit = nq_process_raise_file_limit(), needed = (uint64_t)launch.tasks + OTHER_FILES;
    if (!launch.task && limit < needed)
        nq_say("warning: over TCP, %d ranks need %" PRIu64 " open files in rank 0, but 'ulimit -Hn' allows %" PRIu64
               "; have that raised, or start fewer ranks with more threads",
               launch.tasks, needed, limit);
}

nq_status nq_tasks_connect(nq_options *options, const nq_error *usage, bool *leads, nq_error *err)
{
    nq_launch launch = options->launch;
    bool all_ranks = !usage && nq_uses_all_ranks(options), same_work = true;
    *leads = true;
    if (!usage && (options->command == NQ_HELP || options->command == NQ_SHOW_VERSION)) {
        *leads = !launch.by_mpi || !launch.task; /* these must answer even where MPI cannot start */
        return NQ_OK;
    }
    if (all_ranks ? nq_world_may_exist(launch) : launch.by_mpi && launch.tasks != 1) {
        make_room_for_sockets(launch);
        NQ_TRY(nq_world_start(usage ? add_text(0, usage->message) : work_of(options), options->silence_s, &same_work,
                              err));
    }
    bool singleton = nq_world_size() == 1 && launch.tasks > 1;
    if (singleton && all_ranks && !(launch.by_srun && (options->parts.count || options->command == NQ_VERIFY)))
        return fail_copies(launch, err);
    if (nq_world_size() > NQ_MAX_RANKS)
        return nq_fail(err, NQ_ERR_INPUT, "%d ranks are more than %d; use fewer, with --threads", nq_world_size(),
                       NQ_MAX_RANKS);
    *leads = !same_work || nq_world_rank() == 0;
    if (!same_work || !all_ranks)
        nq_world_dissolve();
    options->in_farm = singleton || !same_work;
    return NQ_OK;
}

nq_neighbours nq_tasks_neighbours(const nq_options *options)
{
    /* A piece of a run suggests a farm. Under srun there is no need to guess, as Slurm says what the step holds. */
    bool is_piece = options->parts.count || options->sections.count;
    if (options->in_farm)
        return NQ_HAS_NEIGHBOURS;
    if (options->events) /* the batch scripts run one launch at a time */
        return NQ_HAS_NO_NEIGHBOURS;
    return is_piece && !options->launch.by_srun ? NQ_HAS_NEIGHBOURS : NQ_MAY_HAVE_NEIGHBOURS;
}
