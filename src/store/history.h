/* The jobs of a run and what each has counted, from the logs in its folders (job_facts.h) and from its records.
 *
 * A job that was killed never logged what it added, so that is taken from the count files that bear its name. In format
 * 2 they bear none. There one job at a time worked in a folder, so a record belongs to the last job that began before
 * it. */
#pragma once

#include "store/job_facts.h"
#include "store/ledger.h"

/* Some records: how much work they are, and when the first and the last were finished. */
typedef struct {
    uint64_t units;
    double cpu_s;
    double first_s, last_s; /* Unix time; 0 if there are none */
} nq_dated_work;

/* One job. It has a log in each folder that it worked in, and this is what they come to together. */
typedef struct {
    const nq_job_start *start;
    const nq_job_hosts *hosts;
    double began_s, ended_s; /* Unix time. A job that has logged no end has that of its last record */
    bool live;
    const char *ending, *cause; /* as in nq_job_end, or "running" or "killed" */
    const uint32_t *parts;      /* the numbers of those that it worked on, in that order */
    size_t part_count;
    uint32_t division; /* the K of its --part I/K, or 0 */
    uint64_t units;
    double cpu_s;
} nq_logged_job;

/* Starts zeroed, and must be freed even on failure. */
typedef struct {
    nq_logged_job *jobs; /* in the order in which they began */
    size_t job_count;
    nq_dated_work all;      /* the records that count */
    nq_dated_work repeated; /* the others */
    nq_dated_work unlogged; /* those that count and belong to no log: format 1 has none, and a log can be lost */

    /* What the jobs point into. */
    struct nq_folder_log *logs;
    size_t log_count, log_room;
    uint32_t *parts;
} nq_history;

nq_status nq_history_read(const nq_ledger *ledger, nq_history *history, nq_error *err);

/* The same, but it reads only the logs of jobs that seem to be at work. */
nq_status nq_history_read_live(const nq_ledger *ledger, nq_history *history, nq_error *err);

void nq_history_free(nq_history *history);
