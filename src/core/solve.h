/* Counts a whole problem in one process, without MPI or files. */
#pragma once

#include "core/counter.h"
#include "core/plan.h"

/* Counts every unit, on the caller's thread and threads - 1 more. The setup must have no sink and no flag for
 * cancelling. */
nq_status nq_solve(const nq_problem *problem, const nq_setup *setup, int threads, nq_u128 *total, nq_error *err);

/* A query's watcher (nqueens.h), and the share of the work that it was last told of. */
typedef struct {
    nq_watcher watcher;
    void *context;
    double done; /* never falls, and stays below 1 */
} nq_watch;

/* nq_solve, but if there is a watch, the caller's thread calls its watcher and does not count. It gives NQ_STOPPED,
 * with no message, if the watcher cancels. */
nq_status nq_solve_watched(const nq_problem *problem, const nq_setup *setup, int threads, nq_watch *watch,
                           nq_u128 *total, nq_error *err);

/* A known-answer test, over in milliseconds, of the code that this kernel would run for such a problem. */
nq_status nq_self_test(const nq_problem *like, const nq_kernel *kernel, nq_error *err);
