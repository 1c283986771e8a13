/* Whole problems in one process. */
#pragma once

#include "core/counter.h"
#include "core/plan.h"

/* Counts every unit, on the caller's thread and threads - 1 more. The setup must have no visitor. */
nq_status nq_solve(const nq_problem *problem, const nq_setup *setup, int threads, nq_u128 *total, nq_error *err);

/* Gives the setup's visitor every solution of the board, or only the least of each class. Stopping is no failure. */
nq_status nq_solve_listing(const nq_board *board, bool unique, const nq_setup *setup, nq_error *err);

/* A known-answer test, over in milliseconds, of the code that this kernel would run for such a problem. */
nq_status nq_self_test(const nq_problem *like, const nq_kernel *kernel, nq_error *err);
