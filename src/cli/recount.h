/* Counts some of a run's records again, on all ranks and by the audit route, and compares. */
#pragma once

#include "cli/options.h"
#include "run/store/audit.h"

typedef struct {
    uint64_t seed;
    size_t records; /* recounted in full */
    uint64_t units;
    double work; /* their share of the run's CPU time, 0..1 */
} nq_recount;

/* Takes options->sample records at random. A mismatch is a finding, not a failure. A signal gives NQ_STOPPED, with
 * the records that were finished compared. */
nq_status nq_recount_run(const nq_options *options, const nq_ledger *ledger, const nq_plan *plan, nq_recount *recount,
                         nq_findings *findings, nq_error *err);
