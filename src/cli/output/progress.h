/* Shows a running job's notes, warnings and progress on stderr. Progress is a bar on a terminal, and otherwise a
 * line now and then. */
#pragma once

#include "cli/options.h"
#include "job/estimate.h"

/* Makes this the job's listener. There is one stderr, so it serves one job. */
void nq_progress_attach(nq_job *job, const nq_options *options);

/* For an nq_estimate_request of that job. */
void nq_progress_show_sampling(void *context, int n, const nq_forecast *so_far, double elapsed_s);
