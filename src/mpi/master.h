/* Rank 0: hands out a round's units to every rank's threads, its own among them, and gathers the records. */
#pragma once

#include "mpi/messages.h"

/* The callbacks run on the calling thread, and a failure in one ends the round. */
typedef struct {
    nq_orders orders;
    const nq_plan *plan;
    const nq_ranges *todo;
    double deadline_s; /* on nq_now_s; 0 for none */

    void *context;
    /* Once every rank is fit to start. */
    nq_status (*begin)(void *context, const nq_profile *profiles, int ranks, nq_error *err);
    /* For each record. No unit comes twice. */
    nq_status (*accept)(void *context, const nq_record *record, const nq_origin *origin, nq_error *err);
    /* Several times a second, and when the job starts to end early. */
    nq_status (*tick)(void *context, uint64_t units_left, bool ending, nq_error *err);
} nq_round;

/* Needs the other ranks in nq_worker_serve. Gives NQ_STOPPED if a signal or the deadline left units undone, and
 * breaks the world if a rank falls silent. cpu_s receives the CPU time of all ranks, start-up aside. */
nq_status nq_master_run(const nq_round *round, double *cpu_s, nq_error *err);
