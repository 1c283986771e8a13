/* A count or an audit that is kept in a directory: starts it, resumes it, or finishes and adds up its parts. */
#pragma once

#include "job/round.h"

/* Counts what the directory lacks of the run that the totals' manifest names, and writes result.json once nothing does.
 * The totals start unread, and end as those of the directory.
 * `fresh` says that the directory holds no run yet. */
nq_status nq_resume(const nq_job *job, const nq_plan *plan, const char *directory, bool fresh, nq_totals *totals,
                    nq_error *err);

/* The same for an undivided audit, or one part of an audit, which gets no result.json here. A folder that has no draw
 * yet is given this one. */
nq_status nq_resume_audit(const nq_job *job, const nq_plan *plan, const char *directory, const nq_manifest *manifest,
                          const nq_draw *draw, nq_error *err);
