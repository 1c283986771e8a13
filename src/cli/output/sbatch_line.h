/* The command that submits a count to Slurm. */
#pragma once

#include "cli/options.h"
#include "job/cluster.h"

/* For the problem of the options at that N or, if one is given, the run in a directory; on nodes filled so, and for at
 * most `wall_s`. The caller frees it. NULL when out of memory. */
char *nq_sbatch_line(const nq_options *options, int n, const char *directory, int nodes, nq_fit fit, double wall_s);
