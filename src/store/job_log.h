/* Writes a job's log: who worked in a folder, when, on what, and how that ended. docs/run-directory.md specifies it.
 * job_facts.h makes its lines, and reads them.
 *
 * A helper writes them: a log never holds up a count, and a disk that refuses it never ends one. */
#pragma once

#include "store/job_facts.h"

typedef struct nq_job_log nq_job_log;

/* Begins the log of the job with that name in a folder. NULL when out of memory; the other calls take that
 * too. */
nq_job_log *nq_job_log_open(const char *folder, const char *job);

/* Takes a line from job_facts.h and frees it; NULL means out of memory. It never waits for the disk. */
void nq_job_log_add(nq_job_log *log, char *line);

/* The same for units that the job has begun on. */
void nq_job_log_claim(nq_job_log *log, const nq_ranges *claims);

/* Writes what had to wait for an earlier write, and the signs of life. Call it many times a second. */
void nq_job_log_tick(nq_job_log *log);

/* Between rounds: waits at most so long for the lines to be written, and fails unless all were. It frees the log. */
nq_status nq_job_log_close(nq_job_log *log, double timeout_s, nq_error *err);
