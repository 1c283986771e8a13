/* The jobs of a run, from the logs in its folders (job_log.h) and from its records.
 *
 * A job that was killed never said what it added, but its count files bear its name. In format 2 they do not. There one
 * job at a time worked in a folder, so each record belongs to the last job that began before it. */
#pragma once

#include "os/json.h"
#include "store/ledger.h"

/* Some records: how much work they are, and when the first and the last were finished. */
typedef struct {
    uint64_t units;
    double cpu_s;
    double first_s, last_s; /* Unix time; 0 if there are none */
} nq_dated_work;

/* Starts zeroed. */
typedef struct {
    json_t *jobs;      /* in the order in which they began, as docs/json.md gives them. The owner drops the reference */
    nq_dated_work all; /* the records that count */
    nq_dated_work repeated; /* the others */
    nq_dated_work unlogged; /* by a release that kept no log, or by a job whose log is gone */
} nq_history;

/* A line of a log that is damaged is passed over. */
nq_status nq_history_read(const nq_ledger *ledger, nq_history *history, nq_error *err);

/* Only the jobs that seem to be at work (job_log.h). The caller drops the reference. */
nq_status nq_history_at_work(const nq_ledger *ledger, json_t **jobs, nq_error *err);
