/* A count or an audit that is kept in a directory: starts it or goes on with it, alone or beside other jobs. */
#pragma once

#include "job/round.h"

/* Counts what the directory lacks of the units that the totals' manifest chooses, and writes result.json once nothing
 * does. The totals start unread, and end as those of the directory. `fresh` says that it holds no run yet. */
nq_status nq_resume(const nq_job *job, const nq_plan *plan, const char *directory, bool fresh, nq_totals *totals,
                    nq_error *err);

/* The same for what an audit of that run has drawn. It gets no result.json here. */
nq_status nq_resume_audit(const nq_job *job, const nq_plan *plan, const char *directory, const nq_manifest *manifest,
                          const nq_ledger *run, nq_error *err);

/* The same without counting: it gives NQ_STOPPED if units are missing. */
nq_status nq_resume_to_conclude(const nq_job *job, const char *directory, nq_totals *totals, nq_error *err);
