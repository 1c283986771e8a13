/* A count that is kept in a run directory: starts it, resumes it, or adopts its parts. */
#pragma once

#include "cli/round.h"

/* The run that the options ask for on this board. What they leave open comes from `stored`, if not NULL.
 * The numbers of units are left for the plan to give. */
nq_status nq_manifest_choose(const nq_options *options, const nq_board *board, const nq_manifest *stored,
                             nq_manifest *manifest, nq_error *err);

/* Counts what the directory lacks of the totals's manifest, and writes result.json once nothing does.
 * `fresh` says that the directory holds no run yet. */
nq_status nq_resume(const nq_options *options, const nq_plan *plan, const char *directory, bool fresh,
                    nq_totals *totals, nq_balance *balance, nq_error *err);
