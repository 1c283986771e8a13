/* Counts some of a run's records again, on all ranks and by other code than made them, and compares.
 *
 * In a directory it is an audit. The job that does the counting (run.h) is the same as for a count, so an audit is
 * stopped, resumed, shared and divided in the same way. */
#pragma once

#include "job/recount_request.h"
#include "verify/comparison.h"

/* What a recount has come to. Starts zeroed. */
typedef struct {
    nq_manifest manifest;   /* its sample is 0 if there was no recount, and its seed if the parts have several */
    size_t drawn, finished; /* records */
    nq_coverage coverage;
    double forecast_s; /* the CPU time that was left when this job began */
} nq_recount;

/* The run's factors name its ledger and plan. A difference is a finding, not a failure. A stop gives NQ_STOPPED, with
 * the records that were finished compared. */
nq_status nq_recount_run(const nq_job *job, const nq_factors *run, const nq_recount_request *request,
                         nq_recount *recount, nq_findings *findings, nq_error *err);

/* Puts what a comparison has found into a recount. */
nq_status nq_recount_sum_up(nq_recount *recount, const nq_comparison *comparison, nq_error *err);
