/* Rank 0: hands out a round's units to every rank's threads, its own among them, and gathers their records.
 * These calls belong on the main thread (main_thread.h), and need the other ranks in nq_worker_serve. */
#pragma once

#include "base/listener.h"
#include "core/plan.h"
#include "mpi/messages.h"
#include "os/stop.h"
#include "schedule/schedule.h"

/* What the master needs whenever it waits for its workers. */
typedef struct {
    double silence_s; /* after which a rank is given up */
    nq_stop *stop;
    const nq_listener *listener;
} nq_patience;

/* The callbacks run on the main thread, so they must not wait for a disk. A failure in one ends the round. */
typedef struct {
    nq_round_spec spec;
    const nq_plan *plan;
    const nq_ranges *todo;
    nq_scheduling scheduling;
    uint64_t seed; /* for a schedule that is shared */
    nq_patience patience;
    bool *warn_of_crowding; /* if given and true, more threads than CPUs get a warning, which makes it false */

    void *context;
    /* Once every rank is fit to start. */
    nq_status (*begin)(void *context, const nq_rank_info *infos, int ranks, nq_error *err);
    /* For each record. No unit comes twice. */
    nq_status (*accept)(void *context, const nq_record *record, const nq_origin *origin, nq_error *err);
    /* Optional: for each record as its thread sent it. Unlike `accept`, this gives each rank its own portions. */
    void (*note_busy)(void *context, int rank, const nq_record *record);
    /* Optional, for a run that other jobs may work on too. Both are called before the first chunk, and then several
     * times a second. The first gives NULL, or news that lasts until its next call. */
    const nq_news *(*hear)(void *context);
    void (*announce)(void *context, const nq_ranges *claims);
    /* Several times a second, and when the round starts to end early. */
    nq_status (*tick)(void *context, uint64_t units_left, bool ending, nq_error *err);
} nq_round;

/* It ends once every unit has a record, from this job or another, and gives NQ_STOPPED if the stop left some undone.
 * It breaks the world if a rank falls silent, or does not stop when
 * the job has to. cpu_s receives the CPU time of all ranks, start-up aside. */
nq_status nq_master_conduct(const nq_round *round, double *cpu_s, nq_error *err);

/* Between rounds: answers the pings that have come, and makes a worker's signal a request to stop. */
void nq_master_attend(nq_stop *stop);

/* After the last round: lets the workers go. If one does not answer, it warns and breaks the world. */
void nq_master_dismiss(const nq_patience *patience);
