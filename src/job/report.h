/* Gathers what `report` shows of a run and its audits, and checks it all afresh. It recounts nothing and writes
 * nothing. */
#pragma once

#include "job/verify.h"
#include "store/history.h"

typedef struct {
    const char *directory;
    nq_recount recount;
    bool complete;
    size_t differences;
    uint64_t *seeds; /* of its draws, each once */
    size_t seed_count;
    nq_history history;
} nq_audit_report;

/* Starts zeroed. An unfinished run or audit is no finding here: the report says how far it is. */
typedef struct {
    nq_verification verification;
    nq_findings findings; /* those of the verification, but none names a total that was rejected */
    nq_history history;
    nq_rank_table hosts;    /* the work of each host with each kernel */
    nq_subtotal *subtotals; /* they cover all sections, in order */
    size_t subtotal_count;
    nq_audit_report *audits;
    size_t audit_count;
    nq_coverage by_any, by_independent; /* what those audits have recounted between them */
} nq_report;

/* The report must be freed even on failure. */
nq_status nq_job_report(const nq_job *job, nq_inspection *run, const char *const *audits, size_t audit_count,
                        nq_report *report, nq_error *err);
void nq_report_free(nq_report *report);
