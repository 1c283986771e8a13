#include "run/store/history.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/buffer.h"
#include "run/store/survey.h"

/* One job's log in one folder. */
typedef struct {
    uint64_t began_us, ended_us; /* the latter is 0 if the log has no end */
    uint32_t part;
    bool live; /* it is the folder's last, and somebody holds that */
    json_t *facts;
    nq_dated_work work;
} job_log;

typedef struct {
    nq_path folder; /* that is being read */
    uint32_t part;
    job_log *logs; /* by folder and time */
    size_t count, room;
    size_t *first_log; /* of each folder */
} reader;

json_t *nq_date_json(double unix_s)
{
    char text[32];
    struct tm date;
    if (unix_s <= 0 || unix_s > 1e11 || !gmtime_r(&(time_t){(time_t)unix_s}, &date))
        return json_null();
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &date);
    return json_string(text);
}

static nq_status add_facts(const char *line, size_t length, void *facts, nq_error *err)
{
    length = nq_trim_line(&line, length);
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
    if (!nq_is_job_log_name(name))
        return NQ_OK;
    job_log log = {.part = r->part, .facts = NQ_RESERVE(r->logs, r->room, r->count + 1) ? json_object() : NULL};
    if (!log.facts)
        return nq_fail_memory(err);
    nq_status status = nq_each_line(nq_job_log_path(r->folder.text, name).text, add_facts, log.facts, err);
    log.began_us = number_in(log.facts, "began_us");
    log.ended_us = number_in(log.facts, "ended_us");
    if (log.began_us && name_of(&log))
        r->logs[r->count++] = log;
    else
        json_decref(log.facts);
    return status;
}

static int by_beginning(const void *a, const void *b)
{
    return NQ_COMPARE(((const job_log *)a)->began_us, ((const job_log *)b)->began_us);
}

static nq_status read_folder(reader *r, const nq_ledger *ledger, uint32_t folder, nq_error *err)
{
    size_t first = r->count;
    r->folder = nq_ledger_folder_path(ledger, folder);
    r->part = ledger->folders[folder].part.index;
    nq_path logs = nq_job_logs_path(r->folder.text);
    if (!nq_is_no_directory(logs.text))
        NQ_TRY(nq_each_entry(logs.text, read_log, r, err));
    r->first_log[folder + 1] = r->count;
    if (first == r->count)
        return NQ_OK;
    qsort(r->logs + first, r->count - first, sizeof *r->logs, by_beginning);
    job_log *last = &r->logs[r->count - 1];
    return last->ended_us ? NQ_OK : nq_directory_is_live(r->folder.text, &last->live, err);
}

static void add_work(nq_dated_work *work, const nq_record *record)
{
    work->first_s = work->units ? fmin(work->first_s, record->finished_at_s) : record->finished_at_s;
    work->last_s = fmax(work->last_s, record->finished_at_s);
    work->units += nq_range_size(record->units);
    work->cpu_s += record->cpu_s;
}

/* The log of the job that made a record, or NULL. */
static job_log *author_of(const reader *r, const nq_ledger *ledger, const nq_filed_record *filed)
{
    const size_t *first = &r->first_log[ledger->files[filed->file].folder];
    if (!r->logs || first[0] == first[1])
        return NULL;
    uint64_t at_us = (uint64_t)fmin(filed->record.finished_at_s * 1e6, 1e18);
    job_log *log = r->logs + first[0];
    log += nq_last_at_most(log, first[1] - first[0], sizeof *log, at_us);
    return log->began_us <= at_us && (!log->ended_us || at_us <= log->ended_us) ? log : NULL;
}

/* What the logs of one job, in all of its folders, come to. */
typedef struct {
    json_t *facts; /* those of a later log count */
    json_t *parts;
    double began_s, ended_s; /* for a job that did not say when it ended: its last sign of life */
    uint64_t units;
    double cpu_s;
    const job_log *last_ended;
    bool unended, live;
} job_sum;

static void add_log(job_sum *sum, const job_log *log)
{
    json_object_update(sum->facts, log->facts);
    if (log->part)
        json_array_append_new(sum->parts, json_integer(log->part));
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
        json_pack("{ss so so sf ss sO? so sI sf}", "job", name_of(logs), "began", nq_date_json(sum.began_s), "ended",
                  nq_date_json(sum.live ? 0 : sum.ended_s), "seconds", sum.ended_s - sum.began_s, "ending",
                  ending     ? ending
                  : sum.live ? "running"
                             : "killed",
                  "cause", json_object_get(end, "cause"), "parts", sum.parts, "units", (json_int_t)sum.units,
                  "cpu_seconds", sum.cpu_s);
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

static nq_status list_jobs(reader *r, nq_history *history, nq_error *err)
{
    if (r->count)
        qsort(r->logs, r->count, sizeof *r->logs, by_job);
    history->jobs = json_array();
    for (size_t first = 0, end = 0; first < r->count; first = end) {
        while (end < r->count && !strcmp(name_of(&r->logs[end]), name_of(&r->logs[first])))
            end++;
        if (json_array_append_new(history->jobs, job_json(r->logs + first, end - first)))
            return nq_fail_memory(err);
    }
    return history->jobs ? NQ_OK : nq_fail_memory(err);
}

static nq_status read_history(reader *r, const nq_ledger *ledger, nq_history *history, nq_error *err)
{
    for (uint32_t folder = 0; folder < ledger->folder_count; folder++)
        NQ_TRY(read_folder(r, ledger, folder, err));
    for (size_t i = 0; i < ledger->record_count; i++) {
        job_log *log = author_of(r, ledger, &ledger->records[i]);
        add_work(log ? &log->work : &history->unlogged, &ledger->records[i].record);
        add_work(&history->all, &ledger->records[i].record);
    }
    return list_jobs(r, history, err);
}

nq_status nq_history_read(const nq_ledger *ledger, nq_history *history, nq_error *err)
{
    reader r = {.first_log = calloc(ledger->folder_count + 1, sizeof *r.first_log)};
    nq_status status = r.first_log ? read_history(&r, ledger, history, err) : nq_fail_memory(err);
    for (size_t i = 0; i < r.count; i++)
        json_decref(r.logs[i].facts);
    free(r.logs);
    free(r.first_log);
    return status;
}
