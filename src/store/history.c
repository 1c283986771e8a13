#include "store/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "store/job_log.h"
#include "store/own_file.h"

/* One job's log in one folder. */
typedef struct {
    uint64_t began_us, ended_us; /* the latter is 0 if the log has no end */
    nq_part part;
    uint32_t folder;
    bool has_pid; /* as all have from format 3 on */
    bool live;
    json_t *facts;
    nq_dated_work work;
} job_log;

typedef struct {
    const nq_ledger *ledger;
    bool only_live;
    uint32_t folder; /* that is being read */
    job_log *logs;   /* by folder and time */
    size_t count, room;
} reader;

static nq_status add_facts(const char *line, size_t length, void *facts, nq_error *err)
{
    length = nq_trim_line(&line, length);
    if (nq_is_claims_line(line, length))
        return NQ_OK;
    json_t *more;
    NQ_TRY(nq_json_parse(line, length, &more, err));
    json_object_update(facts, more);
    json_decref(more);
    return nq_json_ran_out() ? nq_fail_memory(err) : NQ_OK;
}

static uint64_t number_in(const json_t *facts, const char *name)
{
    return (uint64_t)NQ_MAX(json_integer_value(json_object_get(facts, name)), 0);
}

static const char *name_of(const job_log *log)
{
    return json_string_value(json_object_get(log->facts, "job"));
}

static nq_status read_log(const char *name, void *context, nq_error *err)
{
    reader *r = context;
    const nq_folder *folder = &r->ledger->folders[r->folder];
    if (!nq_is_job_log_name(name))
        return NQ_OK;
    nq_path path = nq_job_log_path(folder->path, name);
    bool is_open = nq_is_open_name(name), is_outdated = false;
    if (is_open)
        NQ_TRY(nq_exists(nq_closed_name(path.text).text, &is_outdated, err));
    if (is_outdated || (r->only_live && !is_open))
        return NQ_OK;
    job_log log = {.part = folder->part, .folder = r->folder};
    if (!NQ_RESERVE(r->logs, r->room, r->count + 1) || !(log.facts = json_object()))
        return nq_fail_memory(err);
    nq_status status = nq_each_line_of_job(path.text, 0, add_facts, log.facts, err);
    log.began_us = number_in(log.facts, "began_us");
    log.ended_us = number_in(log.facts, "ended_us");
    log.has_pid = number_in(log.facts, "pid");
    log.live = is_open && nq_job_seems_at_work(log.facts);
    if (log.began_us && name_of(&log) && (log.live || !r->only_live))
        r->logs[r->count++] = log;
    else
        json_decref(log.facts);
    return status;
}

static int by_beginning(const void *a, const void *b)
{
    return NQ_COMPARE(((const job_log *)a)->began_us, ((const job_log *)b)->began_us);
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

/* The logs that may be of a count file's job: among the reader's, which are by folder. */
static nq_range logs_for(const reader *r, const nq_count_file *file)
{
    nq_range logs = {0};
    for (size_t i = 0; i < r->count; i++)
        if (r->logs[i].folder == file->folder && (!file->job.text[0] || !strcmp(name_of(&r->logs[i]), file->job.text)))
            logs = (nq_range){logs.end ? logs.begin : i, i + 1};
    return logs;
}

/* The log of the job that made a record, or NULL. */
static job_log *author_of(const reader *r, nq_range logs, const nq_filed_record *filed)
{
    if (r->ledger->files[filed->file].job.text[0])
        return logs.end ? &r->logs[logs.begin] : NULL;
    uint64_t at_us = (uint64_t)fmin(filed->finished_at_s * 1e6, 1e18);
    job_log *last = NULL;
    for (job_log *log = r->logs + logs.begin; logs.end && log < r->logs + logs.end; log++)
        if (log->began_us <= at_us && !log->has_pid && (!last || log->began_us > last->began_us))
            last = log;
    return last && (!last->ended_us || at_us <= last->ended_us) ? last : NULL;
}

static nq_status share_out_work(const reader *r, nq_history *history, nq_error *err)
{
    const nq_ledger *ledger = r->ledger;
    nq_range *logs = calloc(ledger->file_count + 1, sizeof *logs);
    if (!logs)
        return nq_fail_memory(err);
    for (size_t i = 0; i < ledger->file_count; i++)
        logs[i] = logs_for(r, &ledger->files[i]);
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

/* What the logs of one job, in all of its folders, come to. */
typedef struct {
    json_t *facts; /* those of a later log count */
    json_t *parts;
    uint32_t part_count;
    double began_s, ended_s; /* for a job that did not say when it ended: its last sign of life */
    uint64_t units;
    double cpu_s;
    const job_log *last_ended;
    bool unended, live;
} job_sum;

static void add_log(job_sum *sum, const job_log *log)
{
    json_object_update(sum->facts, log->facts);
    if (log->part.index)
        json_array_append_new(sum->parts, json_integer(log->part.index));
    sum->part_count = NQ_MAX(sum->part_count, log->part.count);
    sum->ended_s = fmax(fmax(sum->ended_s, log->work.last_s), (double)NQ_MAX(log->began_us, log->ended_us) / 1e6);
    sum->units += log->ended_us ? number_in(log->facts, "units") : log->work.units;
    sum->cpu_s += log->ended_us ? json_number_value(json_object_get(log->facts, "cpu_seconds")) : log->work.cpu_s;
    sum->unended |= !log->ended_us;
    sum->live |= log->live;
    if (!sum->last_ended || log->ended_us > sum->last_ended->ended_us)
        sum->last_ended = log;
}

/* Of the logs of one job, in the order in which they began. */
static json_t *job_json(const job_log *logs, size_t count)
{
    static const char *const copied[] = {"slurm_job", "slurm_cluster", "host",   "ranks",    "threads",
                                         "hosts",     "version",       "commit", "compiler", "mpi"};
    job_sum sum = {.facts = json_object(), .parts = json_array(), .began_s = (double)logs->began_us / 1e6};
    for (size_t i = 0; i < count; i++)
        add_log(&sum, &logs[i]);
    const json_t *end = sum.unended || !sum.last_ended ? NULL : sum.last_ended->facts;
    const char *ending = json_string_value(json_object_get(end, "ending"));
    json_t *job =
        json_pack("{ss so so sf ss sO? so si sI sf}", "job", name_of(logs), "began", nq_date_json(sum.began_s), "ended",
                  nq_date_json(sum.live ? 0 : sum.ended_s), "seconds", sum.ended_s - sum.began_s, "ending",
                  ending     ? ending
                  : sum.live ? "running"
                             : "killed",
                  "cause", json_object_get(end, "cause"), "parts", sum.parts, "part_count", (int)sum.part_count,
                  "units", (json_int_t)sum.units, "cpu_seconds", sum.cpu_s);
    for (size_t i = 0; i < NQ_LENGTH(copied); i++) {
        json_t *fact = json_object_get(sum.facts, copied[i]);
        json_object_set(job, copied[i], fact ? fact : json_null());
    }
    json_decref(sum.facts);
    return job;
}

/* A job's name begins with its date and time. */
static int by_job(const void *a, const void *b)
{
    int order = strcmp(name_of(a), name_of(b));
    return order ? order : by_beginning(a, b);
}

static nq_status list_jobs(reader *r, json_t **jobs, nq_error *err)
{
    if (r->count)
        qsort(r->logs, r->count, sizeof *r->logs, by_job);
    *jobs = json_array();
    for (size_t first = 0, end = 0; first < r->count; first = end) {
        while (end < r->count && !strcmp(name_of(&r->logs[end]), name_of(&r->logs[first])))
            end++;
        if (json_array_append_new(*jobs, job_json(r->logs + first, end - first)))
            return nq_fail_memory(err);
    }
    return *jobs ? NQ_OK : nq_fail_memory(err);
}

static nq_status read_jobs(const nq_ledger *ledger, bool only_live, nq_history *history, nq_error *err)
{
    reader r = {.ledger = ledger, .only_live = only_live};
    nq_status status = read_logs(&r, err);
    if (status == NQ_OK)
        status = share_out_work(&r, history, err);
    if (status == NQ_OK)
        status = list_jobs(&r, &history->jobs, err);
    for (size_t i = 0; i < r.count; i++)
        json_decref(r.logs[i].facts);
    free(r.logs);
    return status;
}

nq_status nq_history_read(const nq_ledger *ledger, nq_history *history, nq_error *err)
{
    return read_jobs(ledger, false, history, err);
}

nq_status nq_history_at_work(const nq_ledger *ledger, json_t **jobs, nq_error *err)
{
    nq_history history = {0};
    nq_status status = read_jobs(ledger, true, &history, err);
    *jobs = history.jobs;
    return status;
}
