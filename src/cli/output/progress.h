/* Shows on stderr what a job tells as it goes: notes, warnings, and its progress, as a bar on a terminal and in a log
 * as a line now and then. */
#pragma once

#include "cli/options.h"
#include "job/job.h"

/* Makes this the job's listener. There is one stderr, so it serves one job. */
void nq_progress_attach(nq_job *job, const nq_options *options);
