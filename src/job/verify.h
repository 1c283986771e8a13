/* The work of `verify`: checks a run's records, total and shards, and if asked compares it with another run or counts
 * some of it again. */
#pragma once

#include "job/inspect.h"
#include "job/recount.h"
#include "verify/sections.h"

typedef enum {
    NQ_CHECK_RECORDS,
    NQ_CHECK_UNITS,
    NQ_CHECK_TOTALS,
    NQ_CHECK_SHARDS,
    NQ_CHECK_OTHER,
    NQ_CHECK_RECOUNT,
    NQ_CHECKS
} nq_check;

typedef struct {
    const char *other; /* the directory of a run to compare with, or NULL */
    bool so_far;       /* that the run is unfinished is no finding */
    nq_recount_request recount;
} nq_verify_request;

/* Starts zeroed. */
typedef struct {
    nq_findings findings;
    size_t found_by[NQ_CHECKS]; /* how many findings each check made */
    nq_section_comparison against;
    nq_recount recount;
    bool interrupted;
} nq_verification;

/* What is wrong with the run becomes findings, and is no failure. A finding that casts doubt on the total rejects it.
 * The verification must be freed even on failure. */
nq_status nq_job_verify(const nq_job *job, nq_inspection *run, const nq_verify_request *request, nq_verification *v,
                        nq_error *err);
void nq_verification_free(nq_verification *v);

/* The steps of that which a report takes too. */

/* Makes the run's plan, which the caller frees, and checks its totals and shards. */
nq_status nq_verify_contents(const nq_job *job, nq_inspection *run, nq_plan *plan, nq_verification *v, nq_error *err);

/* Puts the findings since the last call down to this check, and rejects the total if they cast doubt on it. */
void nq_verification_close(nq_verification *v, nq_check check, nq_totals *totals);
