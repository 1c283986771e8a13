/* Has all ranks count an assignment: starts a run or goes on with it, alone or beside other jobs. */
#pragma once

#include "job/assignment.h"
#include "job/job.h"
#include "store/totals.h"

/* Counts what the directory lacks of the units, or all of them if there is none, and writes result.json once nothing
 * is missing. The totals start with their manifest alone, and end as those of the directory.
 *
 * It gives NQ_STOPPED if the job had to stop first. It is for rank 0's main thread. */
nq_status nq_job_run(const nq_job *job, const nq_assignment *assignment, nq_totals *totals, nq_error *err);
