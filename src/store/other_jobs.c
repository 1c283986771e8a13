#include "store/other_jobs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/monitor.h"
#include "os/parallel.h"
#include "store/job_facts.h"
#include "store/loader.h"
#include "store/name_index.h"
#include "store/own_file.h"
#include "store/record_line.h"

/* A file server is spared in three ways. The longer all files have been quiet, the rarer are the looks. They take at
 * most a fraction of the time. And a file that has long been quiet, such as a dead job's, is left out of most. */
static const double SHORTEST_PAUSE_S = 0.2, LONGEST_PAUSE_S = 15, PAUSE_FOR_QUIET = 0.05, PAUSE_FOR_WORK = 4;
static const double FILE_PAUSE_FOR_QUIET = 0.25, LONGEST_FILE_PAUSE_S = 600;

/* A count file or a log of another job. */
typedef struct {
    char *path; /* under which it was last listed */
    bool is_log, is_due;
    bool is_finished; /* it has its final name, and has been read */
    uint64_t read_bytes;
    double grew_s, read_s;

    /* Of a log. */
    uint64_t seed;
    nq_job_facts facts;
    nq_ranges claims;
    size_t claims_told;
    bool is_at_work;
} followed;

struct nq_other_jobs {
    nq_path directory, listed; /* the latter is the directory that is being listed */
    nq_manifest manifest;
    nq_job_name own_job;
    uint32_t run_id;
    followed *files;
    size_t file_count, file_room;
    nq_name_index file_by_name; /* the index of each, by its final path */
    size_t *due;
    size_t due_count, due_room;
    nq_ranges done; /* in no order. While files are read, the mutex guards it and the next */
    double news_s;
    nq_news given; /* the master's */

    nq_monitor monitor; /* guards the rest */
    nq_news fresh;
    bool has_fresh, left;
};

static void discard(nq_other_jobs *n)
{
    for (followed *file = n->files; file < n->files + n->file_count; file++) {
        free(file->path);
        nq_job_facts_free(&file->facts);
        nq_ranges_free(&file->claims);
    }
    free(n->files);
    free(n->due);
    nq_name_index_free(&n->file_by_name);
    nq_ranges_free(&n->done);
    nq_news_free(&n->fresh);
    nq_monitor_destroy(&n->monitor);
    free(n);
}

/* Finds a file by either of its names, and adds it if it is new. NULL when out of memory. */
static followed *find_file(nq_other_jobs *n, const char *path)
{
    nq_path closed = nq_closed_name(path);
    size_t index;
    if (!NQ_RESERVE(n->files, n->file_room, n->file_count + 1) ||
        !nq_name_index_find(&n->file_by_name, closed.text, strlen(closed.text), &index))
        return NULL;
    if (index == n->file_count)
        n->files[n->file_count++] = (followed){.grew_s = nq_now_s(), .read_s = -INFINITY};
    return &n->files[index];
}

static nq_status note_entry(const char *name, void *context, nq_error *err)
{
    nq_other_jobs *n = context;
    bool is_log = nq_is_job_log_name(name);
    if ((!is_log && !nq_is_count_file_name(name)) || !strcmp(nq_job_in_name(name).text, n->own_job.text))
        return NQ_OK;
    bool is_open = nq_is_open_name(name);
    nq_path path = nq_path_of("%s/%s", n->listed.text, name);
    followed *file = find_file(n, path.text);
    if (!file || !NQ_RESERVE(n->due, n->due_room, n->due_count + 1))
        return nq_fail_memory(err);
    file->is_log = is_log;
    file->seed = is_log ? nq_job_seed(nq_job_in_name(name).text) : 0;
    file->is_finished |= is_log && !is_open; /* the claims of a job that has ended mean nothing */
    double now_s = nq_now_s();
    if (file->is_finished ||
        (is_open && now_s - file->read_s < fmin(FILE_PAUSE_FOR_QUIET * (now_s - file->grew_s), LONGEST_FILE_PAUSE_S)))
        return NQ_OK;
    free(file->path);
    file->path = strdup(path.text);
    if (!file->is_due)
        n->due[n->due_count++] = file - n->files;
    file->is_due = true;
    return NQ_OK;
}

static void list_folder(nq_other_jobs *n, const char *folder)
{
    n->listed = nq_job_logs_path(folder);
    nq_each_entry(n->listed.text, note_entry, n, NULL);
    n->listed = nq_counts_path(folder);
    nq_each_entry(n->listed.text, note_entry, n, NULL);
}

static nq_status list_part(const char *name, void *context, nq_error *err)
{
    nq_other_jobs *n = context;
    nq_part part;
    (void)err;
    if (nq_part_name_parse(name, &part) && nq_folder_matters(&n->manifest, part))
        list_folder(n, nq_part_path(n->directory.text, part).text);
    return NQ_OK;
}

typedef struct {
    nq_other_jobs *n;
    followed *file;
} file_reader;

static void read_log_line(followed *log, const char *line, size_t length)
{
    nq_job_facts_read(&log->facts, &log->claims, line, length, NULL);
    nq_job_facts_drop_hosts(&log->facts);
}

static nq_status read_line(const char *line, size_t length, void *context, nq_error *err)
{
    const file_reader *r = context;
    nq_other_jobs *n = r->n;
    (void)err;
    if (line[length - 1] != '\n')
        return NQ_OK; /* it is still being written */
    r->file->read_bytes += length;
    r->file->grew_s = nq_now_s();
    length = nq_trim_line(&line, length);
    nq_record_line parsed;
    bool is_record = !r->file->is_log && nq_record_parse(line, length, &parsed) && parsed.run_id == n->run_id;
    if (r->file->is_log)
        read_log_line(r->file, line, length);
    pthread_mutex_lock(&n->monitor.mutex);
    if (is_record)
        nq_ranges_add(&n->done, parsed.record.units);
    n->news_s = r->file->grew_s;
    pthread_mutex_unlock(&n->monitor.mutex);
    return NQ_OK;
}

static nq_status read_file(size_t index, void *context, nq_error *err)
{
    file_reader r = {context, NULL};
    followed *file = r.file = &r.n->files[r.n->due[index]];
    file->is_due = false;
    file->read_s = nq_now_s();
    if (!file->is_finished && file->path &&
        nq_each_line_of_job(file->path, file->read_bytes, read_line, &r, err) == NQ_OK)
        file->is_finished = !nq_is_open_name(file->path);
    return NQ_OK;
}

/* Returns whether some job has come or gone. */
static bool find_jobs_at_work(nq_other_jobs *n)
{
    bool changed = false;
    for (followed *log = n->files; log < n->files + n->file_count; log++) {
        bool is_at_work = !log->is_finished && nq_job_seems_at_work(&log->facts);
        changed |= is_at_work != log->is_at_work;
        log->is_at_work = is_at_work;
    }
    return changed;
}

/* It keeps the new claims that the master has not yet taken. */
static void gather_news(nq_other_jobs *n)
{
    nq_news news = {.seeds = calloc(n->file_count + 1, sizeof *news.seeds)};
    nq_ranges_tidy(&n->done, true);
    for (size_t i = 0; i < n->done.count; i++)
        nq_ranges_add(&news.done, n->done.items[i]);
    for (const followed *log = n->files; news.seeds && log < n->files + n->file_count; log++) {
        if (log->is_at_work)
            news.seeds[news.job_count++] = log->seed;
        for (size_t i = 0; log->is_at_work && i < log->claims.count; i++)
            nq_ranges_add(&news.claimed, log->claims.items[i]);
    }
    nq_ranges_tidy(&news.claimed, true);
    pthread_mutex_lock(&n->monitor.mutex);
    news.new_claims = n->fresh.new_claims;
    n->fresh.new_claims = (nq_ranges){0};
    for (followed *log = n->files; log < n->files + n->file_count; log++)
        for (; log->is_at_work && log->claims_told < log->claims.count; log->claims_told++)
            nq_ranges_add(&news.new_claims, log->claims.items[log->claims_told]);
    nq_news_free(&n->fresh);
    n->fresh = news;
    n->has_fresh = true;
    pthread_mutex_unlock(&n->monitor.mutex);
}

static void look(nq_other_jobs *n)
{
    double before_s = n->news_s;
    n->due_count = 0;
    list_folder(n, n->directory.text);
    nq_each_entry(n->directory.text, list_part, n, NULL);
    nq_in_parallel(n->due_count, read_file, n, NULL);
    if (find_jobs_at_work(n) || n->news_s > before_s)
        gather_news(n);
}

static void *keep_looking(void *argument)
{
    nq_other_jobs *n = argument;
    pthread_mutex_lock(&n->monitor.mutex);
    for (double took_s = 0;;) {
        double quiet_pause_s = fmin(PAUSE_FOR_QUIET * (nq_now_s() - n->news_s), LONGEST_PAUSE_S);
        if (!n->left)
            nq_monitor_wait(&n->monitor, fmax(fmax(quiet_pause_s, SHORTEST_PAUSE_S), PAUSE_FOR_WORK * took_s));
        if (n->left)
            break;
        pthread_mutex_unlock(&n->monitor.mutex);
        double began_s = nq_now_s();
        look(n);
        took_s = fmin(nq_now_s() - began_s, LONGEST_PAUSE_S);
        pthread_mutex_lock(&n->monitor.mutex);
    }
    pthread_mutex_unlock(&n->monitor.mutex);
    discard(n);
    return NULL;
}

static bool skip_what_is_read(nq_other_jobs *n, const nq_ledger *ledger)
{
    for (uint32_t i = 0; i < ledger->file_count; i++) {
        const nq_count_file *read = &ledger->files[i];
        followed *file = find_file(n, nq_ledger_file_path(ledger, i).text);
        if (!file)
            return false;
        file->is_finished |= !nq_is_open_name(read->name);
        file->read_bytes = read->line_bytes;
        file->read_s = nq_now_s();
        file->grew_s -= read->has_records ? fmax(nq_unix_time_s() - read->latest_s, 0) : 0;
    }
    return true;
}

nq_other_jobs *nq_other_jobs_follow(const nq_ledger *ledger, const char *job)
{
    nq_other_jobs *n = calloc(1, sizeof *n);
    if (!n)
        return NULL;
    n->directory = ledger->directory;
    n->manifest = ledger->manifest;
    n->run_id = nq_manifest_id(&n->manifest);
    nq_copy_name(n->own_job.text, sizeof n->own_job.text, job);
    n->news_s = nq_now_s();
    nq_monitor_init(&n->monitor);
    pthread_t thread;
    bool ready = skip_what_is_read(n, ledger);
    if (ready)
        look(n);
    if (!ready || pthread_create(&thread, NULL, keep_looking, n)) {
        discard(n);
        return NULL;
    }
    pthread_detach(thread);
    return n;
}

const nq_news *nq_other_jobs_news(nq_other_jobs *n)
{
    if (!n)
        return NULL;
    pthread_mutex_lock(&n->monitor.mutex);
    bool any = n->has_fresh;
    if (any) {
        nq_news_free(&n->given);
        n->given = n->fresh;
        n->fresh = (nq_news){0};
    }
    n->has_fresh = false;
    pthread_mutex_unlock(&n->monitor.mutex);
    return any ? &n->given : NULL;
}

void nq_other_jobs_leave(nq_other_jobs *n)
{
    if (!n)
        return;
    nq_news_free(&n->given);
    pthread_mutex_lock(&n->monitor.mutex);
    n->left = true;
    pthread_cond_signal(&n->monitor.changed);
    pthread_mutex_unlock(&n->monitor.mutex);
}
