/* Runs one round of a job: all ranks count some units of a plan. */
#pragma once

#include "job/job.h"
#include "mpi/main_thread.h"
#include "store/job_log.h"
#include "store/other_jobs.h"
#include "store/recorder.h"
#include "store/totals.h"

/* Where a round's records, shards and claims go, and where it hears of other jobs. Zeroed, it keeps nothing. */
typedef struct {
    nq_recorder *recorder;
    nq_marker marker;
    nq_job_log *log;
    nq_other_jobs *other_jobs;
    nq_tally *tallies; /* if given, one for each range of `todo`, to which its records are added */
} nq_keeping;

/* Counts `todo` and adds each record to the totals, which start empty but for their manifest, units and effort. It
 * ends as soon as other jobs have counted the rest. If the manifest is an audit's, the round is a recount. */
nq_status nq_round_run(const nq_job *job, const nq_plan *plan, const nq_ranges *todo, const nq_keeping *keeping,
                       nq_totals *totals, nq_error *err);
