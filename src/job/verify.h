/* Puts one run through every check. */
#pragma once

#include "job/inspect.h"
#include "job/recount.h"

/* Starts zeroed, but for what the recount is to take. */
typedef struct {
    nq_findings findings;
    size_t in_records, in_totals, in_shards, in_recount; /* how many findings each check made */
    nq_recount recount;
    bool interrupted;
} nq_verification;

/* What is wrong with the run becomes findings, and is no failure. A finding that casts doubt on the total rejects it.
 */
nq_status nq_job_verify(const nq_job *job, nq_inspection *run, nq_verification *v, nq_error *err);
