#include "mpi/world.h"

#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "os/awake_clock.h"
#include "os/mpirun_killer.h"

typedef struct {
    MPI_Request request;
    void *body;
} parcel;

static struct {
    bool started;
    atomic_bool broken, must_abort;
    atomic_int rank, size; /* any thread may ask for these */
    atomic_int exit_code;
    parcel *outbox;
    size_t parcels, room;
    MPI_Request receiving; /* of a message that has begun to arrive */
    nq_message inbox;
} world = {.size = 1};

/* Slurm's PMI-1 library sets no variable of its own, so only MPI can tell whether it joins the tasks of a plain srun.
 * But Open MPI cannot be asked: where it finds no PMI, it aborts. */
bool nq_world_may_exist(nq_launch launch)
{
#ifdef OPEN_MPI
    return launch.by_mpi;
#else
    return launch.by_mpi || launch.tasks > 1;
#endif
}

static nq_status compare_work(uint32_t work, double timeout_s, bool *same, nq_error *err)
{
    static uint32_t largest[2]; /* the work and its complement: together they give the largest and the least */
    largest[0] = work;
    largest[1] = ~work;
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, largest, 2, MPI_UINT32_T, MPI_MAX, MPI_COMM_WORLD, &request);
    nq_awake_clock clock = {0};
    double began_s = nq_awake_s(&clock);
    for (int done; !MPI_Test(&request, &done, MPI_STATUS_IGNORE) && !done; nq_sleep(2e-4))
        if (nq_awake_s(&clock) - began_s > timeout_s) {
            nq_world_break();
            return nq_fail(err, NQ_ERR_SYSTEM,
                           "rank %d has not heard from all ranks in %g s; do they all run the same release, and can "
                           "their hosts reach each other?",
                           nq_world_rank(), timeout_s);
        }
    *same = largest[0] == (uint32_t)~largest[1];
    return NQ_OK;
}

nq_status nq_world_start(uint32_t work, double timeout_s, bool *same_work, nq_error *err)
{
    int provided; /* even at MPI_THREAD_SINGLE the other threads do no harm: they never call MPI */
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    /* MPICH has just made stdout unbuffered. A total and its newline would then leave in two writes, and those of two
     * tasks could mix into one wrong number. */
    static char buffer[BUFSIZ];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    world.rank = rank;
    world.size = size;
    world.receiving = MPI_REQUEST_NULL;
    world.started = true;
    return compare_work(work, timeout_s, same_work, err);
}

void nq_world_dissolve(void)
{
    if (world.started)
        MPI_Finalize();
    world.started = false;
    world.rank = 0;
    world.size = 1;
}

int nq_world_rank(void)
{
    return world.rank;
}

int nq_world_size(void)
{
    return world.size;
}

/* Frees the parcels from `first` on that have left. */
static void sweep_outbox(size_t first)
{
    for (size_t i = first; i < world.parcels;) {
        int sent;
        MPI_Test(&world.outbox[i].request, &sent, MPI_STATUS_IGNORE);
        if (sent) {
            free(world.outbox[i].body);
            world.outbox[i] = world.outbox[--world.parcels];
        } else {
            i++;
        }
    }
}

void nq_send(int rank, nq_message_kind kind, const void *body, size_t bytes)
{
    void *copy = malloc(bytes + 1);
    if (!copy || !NQ_RESERVE(world.outbox, world.room, world.parcels + 1)) {
        fprintf(stderr, "nqueens-mpi: rank %d is out of memory\n",
                nq_world_rank()); /* it cannot even say so to rank 0 */
        MPI_Abort(MPI_COMM_WORLD, NQ_ERR_SYSTEM);
        abort();
    }
    parcel *p = &world.outbox[world.parcels++];
    p->body = bytes ? memcpy(copy, body, bytes) : copy;
    MPI_Isend(p->body, (int)bytes, MPI_BYTE, rank, (int)kind, MPI_COMM_WORLD, &p->request);
    sweep_outbox(world.parcels - 1);
}

/* A receive always names its sender. MPICH posts one for any sender both on shared memory and on the network, and with
 * version 5.0 messages then go missing. */
static bool begin_receiving(void)
{
    int found = false;
    MPI_Status status;
    /* The first look after a sleep may only set the library's progress going. */
    for (int tries = 0; tries < 2 && !found; tries++)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
    if (!found)
        return false;
    world.inbox.rank = status.MPI_SOURCE;
    world.inbox.kind = (nq_message_kind)status.MPI_TAG;
    MPI_Irecv(&world.inbox.body, sizeof world.inbox.body, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
              &world.receiving);
    return true;
}

const nq_message *nq_receive(void)
{
    if (world.size == 1)
        return NULL;
    if (world.must_abort)
        MPI_Abort(MPI_COMM_WORLD, world.exit_code);
    int arrived = false;
    if (world.receiving != MPI_REQUEST_NULL || begin_receiving())
        MPI_Test(&world.receiving, &arrived, MPI_STATUS_IGNORE);
    if (arrived)
        return &world.inbox;
    sweep_outbox(0);
    return NULL;
}

void nq_world_break(void)
{
    world.broken = true;
}

bool nq_world_is_broken(void)
{
    return world.broken;
}

/* Only the main thread may call MPI_Abort. It looks for messages many times a second, unless it is what hangs. */
void nq_world_abort(int exit_code)
{
    nq_mpirun_killer_start();
    world.exit_code = exit_code;
    world.must_abort = true;
    if (world.size > 1)
        nq_sleep(0.5);
    _exit(exit_code);
}

static void leave_now(int signal_number)
{
    (void)signal_number;
    _exit(world.exit_code);
}

void nq_world_end(int exit_code, double timeout_s)
{
    if (!world.started && world.broken)
        _exit(exit_code); /* a thread is stuck */
    if (!world.started)
        return;
    world.exit_code = exit_code;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = leave_now}, NULL);
    alarm((unsigned)NQ_MIN(timeout_s + 1, INT32_MAX));
    if (world.broken) {
        nq_mpirun_killer_start();
        MPI_Abort(MPI_COMM_WORLD, exit_code);
    }
    for (; world.parcels; sweep_outbox(0))
        nq_sleep(1e-4);
    free(world.outbox);
    if (world.receiving != MPI_REQUEST_NULL) {
        MPI_Cancel(&world.receiving);
        MPI_Wait(&world.receiving, MPI_STATUS_IGNORE);
    }
    MPI_Finalize();
}

const char *nq_world_library(void)
{
    static char text[MPI_MAX_LIBRARY_VERSION_STRING];
    int length;
    MPI_Get_library_version(text, &length);
    text[strcspn(text, ",\n")] = '\0';
    return text;
}
