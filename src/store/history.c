#include "store/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "store/own_file.h"

/* One job's log in one folder. */
typedef struct nq_folder_log {
    nq_job_facts facts;
    nq_part part;
    uint32_t folder;
    bool live;
    nq_dated_work work; /* by the records */
} job_log;

typedef struct {
    const nq_ledger *ledger;
    nq_history *history;
    bool only_live;
    uint32_t folder; /* that is being read */
} reader;

static nq_status add_facts(const char *line, size_t length, void *facts, nq_error *err)
{
    length = nq_trim_line(&line, length);
    return nq_job_facts_read(facts, NULL, line, length, err);
}

static const char *name_of(const job_log *log)
{
    return log->facts.start.job;
}

static uint64_t began_us(const job_log *log)
{
    return log->facts.start.began_us;
}

/* 0 if the log has no end. */
static uint64_t ended_us(const job_log *log)
{
    return log->facts.end.ended_us;
}

static nq_status read_log(const char *name, void *context, nq_error *err)
{
    reader *r = context;
    nq_history *history = r->history;
    const nq_folder *folder = &r->ledger->folders[r->folder];
    if (!nq_is_job_log_name(name))
        return NQ_OK;
    nq_path path = nq_job_log_path(folder->path, name);
    bool is_open = nq_is_open_name(name), is_outdated = false;
    if (is_open)
        NQ_TRY(nq_exists(nq_closed_name(path.text).text, &is_outdated, err));
    if (is_outdated || (r->only_live && !is_open))
        return NQ_OK;
    if (!NQ_RESERVE(history->logs, history->log_room, history->log_count + 1))
        return nq_fail_memory(err);
    job_log log = {.part = folder->part, .folder = r->folder};
    nq_status status = nq_each_line_of_job(path.text, 0, add_facts, &log.facts, err);
    log.live = is_open && nq_job_seems_at_work(&log.facts);
    if (began_us(&log) && name_of(&log) && (log.live || !r->only_live))
        history->logs[history->log_count++] = log;
    else
        nq_job_facts_free(&log.facts);
    return status;
}

static nq_status read_logs(reader *r, nq_error *err)
{
    for (const nq_ledger *ledger = r->ledger; r->folder < ledger->folder_count; r->folder++)
        if (ledger->folders[r->folder].has_logs)
            NQ_TRY(nq_each_entry(nq_job_logs_path(ledger->folders[r->folder].path).text, read_log, r, err));
    return NQ_OK;
}

static void add_work(nq_dated_work *work, const nq_filed_record *filed)
{
    work->first_s = work->units ? fmin(work->first_s, filed->finished_at_s) : filed->finished_at_s;
    work->last_s = fmax(work->last_s, filed->finished_at_s);
    work->units += nq_range_size(filed->units);
    work->cpu_s += filed->cpu_s;
}

/* The logs that may be of a count file's job. They are still in the order of their folders. */
static nq_range logs_for(const nq_history *history, const nq_count_file *file)
{
    nq_range logs = {0};
    for (size_t i = 0; i < history->log_count; i++) {
        const job_log *log = &history->logs[i];
        if (log->folder == file->folder && (!file->job.text[0] || !strcmp(name_of(log), file->job.text)))
            logs = (nq_range){logs.end ? logs.begin : i, i + 1};
    }
    return logs;
}

/* The log of the job that made a record, or NULL. */
static job_log *author_of(const reader *r, nq_range logs, const nq_filed_record *filed)
{
    if (r->ledger->files[filed->file].job.text[0])
        return logs.end ? &r->history->logs[logs.begin] : NULL;
    uint64_t at_us = (uint64_t)fmin(filed->finished_at_s * 1e6, 1e18);
    job_log *last = NULL;
    for (size_t i = logs.begin; i < logs.end; i++) {
        job_log *log = &r->history->logs[i];
        bool is_format_2 = !log->facts.start.pid;
        if (is_format_2 && began_us(log) <= at_us && (!last || began_us(log) > began_us(last)))
            last = log;
    }
    return last && (!ended_us(last) || at_us <= ended_us(last)) ? last : NULL;
}

static nq_status share_out_work(const reader *r, nq_history *history, nq_error *err)
{
    const nq_ledger *ledger = r->ledger;
    nq_range *logs = calloc(ledger->file_count + 1, sizeof *logs);
    if (!logs)
        return nq_fail_memory(err);
    for (size_t i = 0; i < ledger->file_count; i++)
        logs[i] = logs_for(history, &ledger->files[i]);
    for (size_t i = 0; i < ledger->record_count + ledger->repeat_count; i++) {
        bool counts = i < ledger->record_count;
        const nq_filed_record *filed = counts ? &ledger->records[i] : &ledger->repeats[i - ledger->record_count];
        job_log *log = author_of(r, logs[filed->file], filed);
        if (log || counts)
            add_work(log ? &log->work : &history->unlogged, filed);
        add_work(counts ? &history->all : &history->repeated, filed);
    }
    free(logs);
    return NQ_OK;
}

/* Of the logs of one job, in the order in which they began. `parts` has room for a number from each. */
static nq_logged_job sum_up(const job_log *logs, size_t count, uint32_t *parts)
{
    nq_logged_job job = {.start = &logs[count - 1].facts.start,
                         .hosts = &logs->facts.hosts,
                         .began_s = (double)began_us(logs) / 1e6,
                         .parts = parts};
    const job_log *last_ended = logs;
    bool all_ended = true;
    for (const job_log *log = logs; log < logs + count; log++) {
        if (log->facts.hosts.items)
            job.hosts = &log->facts.hosts;
        if (log->part.index)
            parts[job.part_count++] = log->part.index;
        job.division = NQ_MAX(job.division, log->part.count);
        job.ended_s = fmax(fmax(job.ended_s, log->work.last_s), (double)NQ_MAX(began_us(log), ended_us(log)) / 1e6);
        job.units += ended_us(log) ? log->facts.end.units : log->work.units;
        job.cpu_s += ended_us(log) ? log->facts.end.cpu_s : log->work.cpu_s;
        job.live |= log->live;
        all_ended &= ended_us(log) > 0;
        if (ended_us(log) > ended_us(last_ended))
            last_ended = log;
    }
    nq_job_end end = all_ended ? last_ended->facts.end : (nq_job_end){0};
    job.ending = end.ending ? end.ending : job.live ? "running" : "killed";
    job.cause = end.cause;
    return job;
}

/* A job's name begins with its date and time. */
static int by_job(const void *a, const void *b)
{
    int order = strcmp(name_of(a), name_of(b));
    return order ? order : NQ_COMPARE(began_us(a), began_us(b));
}

static nq_status list_jobs(nq_history *history, nq_error *err)
{
    job_log *logs = history->logs;
    size_t count = history->log_count;
    if (!count)
        return NQ_OK;
    history->jobs = calloc(count, sizeof *history->jobs);
    history->parts = calloc(count, sizeof *history->parts);
    if (!history->jobs || !history->parts)
        return nq_fail_memory(err);
    qsort(logs, count, sizeof *logs, by_job);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && !strcmp(name_of(&logs[end]), name_of(&logs[first])))
            end++;
        history->jobs[history->job_count++] = sum_up(logs + first, end - first, history->parts + first);
    }
    return NQ_OK;
}

static nq_status read_jobs(const nq_ledger *ledger, bool only_live, nq_history *history, nq_error *err)
{
    reader r = {.ledger = ledger, .history = history, .only_live = only_live};
    NQ_TRY(read_logs(&r, err));
    NQ_TRY(share_out_work(&r, history, err));
    return list_jobs(history, err);
}

nq_status nq_history_read(const nq_ledger *ledger, nq_history *history, nq_error *err)
{
    return read_jobs(ledger, false, history, err);
}

nq_status nq_history_read_live(const nq_ledger *ledger, nq_history *history, nq_error *err)
{
    return read_jobs(ledger, true, history, err);
}

void nq_history_free(nq_history *history)
{
    for (size_t i = 0; i < history->log_count; i++)
        nq_job_facts_free(&history->logs[i].facts);
    free(history->logs);
    free(history->jobs);
    free(history->parts);
}
