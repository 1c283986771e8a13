/* Writes a job's log: who worked in a folder, when, on what, and how that ended. docs/run-directory.md specifies it,
 * and history.h reads it.
 *
 * Each line is a JSON object that adds some facts, so a job that is killed leaves those that it knew by then. A thread
 * of its own writes them: a log never holds up a count, and a disk that refuses it never ends one. */
#pragma once

#include "os/json.h"

typedef struct nq_job_log nq_job_log;

/* Begins the log of the job with that name in a folder whose lock the caller holds. NULL when out of memory or threads.
 * The other calls take that too. */
nq_job_log *nq_job_log_open(const char *folder, const char *job);

/* Takes the reference, and never waits for the disk. */
void nq_job_log_add(nq_job_log *log, json_t *facts);

/* Waits at most so long for the lines to be written, and fails unless all were. It frees the log. */
nq_status nq_job_log_close(nq_job_log *log, double patience_s, nq_error *err);
