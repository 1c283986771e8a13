/* Says roughly what a recount will cost, in a small fraction of that time. A recount of the split takes a steady
 * multiple of what the records took. Plain recursion does not, so that is timed on this machine. */
#pragma once

#include "job/job.h"
#include "store/ledger.h"

/* The CPU seconds of the recount of `todo` by that plan. */
nq_status nq_recount_cost(const nq_job *job, const nq_plan *plan, const nq_ledger *run, const nq_ranges *todo,
                          double *cpu_s, nq_error *err);
