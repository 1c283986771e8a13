/* One round of a job: the master has all ranks count some units, and this passes each record on to the totals and to
 * the job's files. It runs on the main thread, and never waits for a disk. */
#pragma once

#include "job/assignment.h"
#include "job/job.h"
#include "store/job_log.h"
#include "store/other_jobs.h"
#include "store/recorder.h"
#include "store/shards/marker.h"
#include "store/totals.h"

/* Where a round's records, solutions and claims go, and where it hears of other jobs. All zero without a directory. */
typedef struct {
    nq_recorder *recorder;
    nq_marker marker;
    nq_job_log *log;
    nq_other_jobs *other_jobs;
} nq_round_files;

/* Counts `todo` and adds each record to the totals, which start empty but for their manifest, units and effort. It
 * ends as soon as other jobs have counted the rest. */
nq_status nq_round_run(const nq_job *job, const nq_assignment *assignment, const nq_ranges *todo,
                       const nq_round_files *files, nq_totals *totals, nq_error *err);
