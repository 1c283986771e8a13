/* Writes a job's log: who worked in a folder, when, on what, and how that ended. docs/run-directory.md specifies it.
 * history.h reads its facts, and other_jobs.h its claims.
 *
 * Each line is a JSON object that adds some facts, so a job that is killed leaves those that it knew by then. A thread
 * of its own writes them: a log never holds up a count, and a disk that refuses it never ends one. */
#pragma once

#include "os/json.h"
#include "schedule/ranges.h"

/* A log gets a line this often at least, by which others tell that its job is at work. */
enum { NQ_SIGN_OF_LIFE_S = 60 };

typedef struct nq_job_log nq_job_log;

/* Begins the log of the job with that name in a folder. NULL when out of memory or threads; the other calls take that
 * too. */
nq_job_log *nq_job_log_open(const char *folder, const char *job);

/* Takes the reference, and never waits for the disk. */
void nq_job_log_add(nq_job_log *log, json_t *facts);

/* The same for units that the job has begun on. */
void nq_job_log_claim(nq_job_log *log, const nq_ranges *claims);

/* For readers: whether a line of a log has claims, and so no other facts; and appends the claims of a parsed line. */
bool nq_is_claims_line(const char *line, size_t length);
void nq_claims_read(const json_t *line, nq_ranges *claims);

/* Whether the job with these facts seems to be at work: its log has no end and a recent sign of life, and its process,
 * if that was on this host, is still there. So a job that was killed on another host seems to be at work for up to
 * three more minutes. No count depends on the answer. */
bool nq_job_seems_at_work(const json_t *facts);

/* Waits at most so long for the lines to be written, and fails unless all were. It frees the log. */
nq_status nq_job_log_close(nq_job_log *log, double timeout_s, nq_error *err);
