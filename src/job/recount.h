/* Counts some of a run's records again, on all ranks and by other code than made them, and compares. */
#pragma once

#include "job/job.h"
#include "run/store/audit.h"

/* Starts zeroed, but for the first two. */
typedef struct {
    uint64_t sample; /* how many records to take at random */
    uint64_t seed;   /* 0 to have one chosen */

    size_t records; /* recounted in full */
    uint64_t units;
    double work; /* their share of the run's CPU time, 0..1 */
} nq_recount;

/* A mismatch is a finding, not a failure. A signal gives NQ_STOPPED, with
 * the records that were finished compared. */
nq_status nq_recount_run(const nq_job *job, const nq_ledger *ledger, const nq_plan *plan, nq_recount *recount,
                         nq_findings *findings, nq_error *err);
