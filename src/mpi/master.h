/* Rank 0: hands out a round's units to every rank's threads, its own among them, and gathers their records.
 * These calls belong on the main thread, and need the other ranks to be in nq_worker_serve. */
#pragma once

#include "base/listener.h"
#include "mpi/messages.h"
#include "os/stop.h"
#include "schedule/queue.h"

/* How long the master waits for its workers, and whom it tells if it gives one up. */
typedef struct {
    double silence_s; /* after which a rank is given up */
    nq_stop *stop;
    const nq_listener *listener;
} nq_master_config;

/* The callbacks run on the main thread, so they must not wait for a disk. A failure in one ends the round. */
typedef struct {
    nq_round_spec spec;
    nq_queue_config queue;  /* the master fills in the number of threads */
    bool *warn_of_crowding; /* if given and true, more threads than CPUs get a warning, which makes it false */

    void *context;
    /* Once every rank is ready. */
    nq_status (*on_start)(void *context, const nq_rank_info *infos, int ranks, nq_error *err);
    /* For each record as its thread sent it. `whole` has the units that it completes, if any: see nq_queue_check_off.
     */
    nq_status (*on_record)(void *context, const nq_origin *origin, const nq_record *sent, const nq_record *whole,
                           nq_error *err);
    /* Before the first chunk, then many times a second, and at once when the round starts to end early. */
    nq_status (*on_tick)(void *context, nq_queue *queue, bool ending, nq_error *err);
} nq_round;

/* Runs a round until every unit has a record, from this job or another. It gives NQ_STOPPED if a stop left some undone.
 * It breaks the world (world.h) if a rank falls silent, or does not stop when the job has to. cpu_s receives the CPU
 * time of all ranks, start-up aside. */
nq_status nq_master_run_round(nq_master_config config, const nq_round *round, double *cpu_s, nq_error *err);

/* Between rounds, for nq_while_blocked: answers pings, and turns a worker's signal into a request to that nq_stop. */
void nq_master_answer_workers(void *stop);

/* After the last round: lets the workers go. If one does not answer, it warns and breaks the world. */
void nq_master_dismiss(nq_master_config config);
