/* Runs one round of a job: all ranks count some units of a plan. */
#pragma once

#include "job/job.h"
#include "mpi/main_thread.h"
#include "run/store/job_log.h"
#include "run/store/totals.h"

/* Where a round keeps its records and shards, and names its ranks. The caller holds that folder's lock. */
typedef struct {
    const char *folder; /* NULL to keep nothing */
    nq_job_log *log;
    nq_tally *tallies; /* if given, one for each range of `todo`, to which its records are added */
} nq_keeping;

/* Counts `todo` and adds each record to the totals, which start empty but for their manifest and effort. If the
 * manifest is an audit's, the round is a recount. */
nq_status nq_round_run(const nq_job *job, const nq_plan *plan, const nq_ranges *todo, nq_keeping keeping,
                       nq_totals *totals, nq_error *err);
