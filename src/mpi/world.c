#include "mpi/world.h"

#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "os/clock.h"
#include "os/mpirun_killer.h"

typedef struct {
    MPI_Request request;
    void *body;
} parcel;

static struct {
    bool started;
    atomic_bool broken;
    atomic_int rank, size; /* any thread may ask for these */
    volatile sig_atomic_t exit_code;
    parcel *outbox;
    size_t parcels, room;
    MPI_Request listening;
    nq_message inbox;
} world = {.size = 1};

nq_status nq_world_start(nq_launch launch, nq_error *err)
{
    if (launch.by_mpi) {
        int provided; /* even at MPI_THREAD_SINGLE the other threads do no harm: they never call MPI */
        MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
        int rank, size;
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &size);
        world.rank = rank;
        world.size = size;
        world.listening = MPI_REQUEST_NULL;
        world.started = true;
    }
    return nq_launch_check(launch, world.size, err);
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

const nq_message *nq_receive(void)
{
    if (world.size == 1)
        return NULL;
    if (world.listening == MPI_REQUEST_NULL)
        MPI_Irecv(&world.inbox.body, sizeof world.inbox.body, MPI_BYTE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD,
                  &world.listening);
    /* The first test after a sleep may only set the library's progress going. */
    for (int tries = 0; tries < 2; tries++) {
        int arrived;
        MPI_Status status;
        MPI_Test(&world.listening, &arrived, &status);
        if (arrived) {
            world.inbox.rank = status.MPI_SOURCE;
            world.inbox.kind = (nq_message_kind)status.MPI_TAG;
            return &world.inbox;
        }
    }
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

static void leave_now(int signal_number)
{
    (void)signal_number;
    _exit(world.exit_code);
}

void nq_world_end(int exit_code, double patience_s)
{
    if (!world.started && world.broken)
        _exit(exit_code); /* a thread is stuck */
    if (!world.started)
        return;
    world.exit_code = exit_code;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = leave_now}, NULL);
    alarm((unsigned)NQ_MIN(patience_s + 1, INT32_MAX));
    if (world.broken) {
        nq_mpirun_killer_start();
        MPI_Abort(MPI_COMM_WORLD, exit_code);
    }
    for (; world.parcels; sweep_outbox(0))
        nq_sleep(1e-4);
    free(world.outbox);
    if (world.listening != MPI_REQUEST_NULL) {
        MPI_Cancel(&world.listening);
        MPI_Wait(&world.listening, MPI_STATUS_IGNORE);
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
