#include "store/other_jobs.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/name_index.h"
#include "os/helper.h"
#include "os/parallel.h"
#include "store/job_facts.h"
#include "store/loader.h"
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
    pthread_mutex_t mutex; /* guards the next two, as files are read in parallel */
    nq_ranges done;        /* in no order */
    double news_s;         /* when a file last grew */

    nq_helper helper; /* while it is busy with a look, all else here is its own */
    nq_news news;
    bool has_news;
    double next_look_s;
};

static void discard(void *context)
{
    nq_other_jobs *others = context;
    for (followed *file = others->files; file < others->files + others->file_count; file++) {
        free(file->path);
        nq_job_facts_free(&file->facts);
        nq_ranges_free(&file->claims);
    }
    free(others->files);
    free(others->due);
    nq_name_index_free(&others->file_by_name);
    nq_ranges_free(&others->done);
    nq_news_free(&others->news);
    pthread_mutex_destroy(&others->mutex);
    free(others);
}

/* Finds a file by either of its names, and adds it if it is new. NULL when out of memory. */
static followed *find_file(nq_other_jobs *others, const char *path)
{
    nq_path closed = nq_closed_name(path);
    size_t index;
    if (!NQ_RESERVE(others->files, others->file_room, others->file_count + 1) ||
        !nq_name_index_find(&others->file_by_name, closed.text, strlen(closed.text), &index))
        return NULL;
    if (index == others->file_count)
        others->files[others->file_count++] = (followed){.grew_s = nq_now_s(), .read_s = -INFINITY};
    return &others->files[index];
}

static nq_status note_entry(const char *name, void *context, nq_error *err)
{
    nq_other_jobs *others = context;
    bool is_log = nq_is_job_log_name(name);
    if ((!is_log && !nq_is_count_file_name(name)) || !strcmp(nq_job_in_name(name).text, others->own_job.text))
        return NQ_OK;
    bool is_open = nq_is_open_name(name);
    nq_path path = nq_path_of("%s/%s", others->listed.text, name);
    followed *file = find_file(others, path.text);
    if (!file || !NQ_RESERVE(others->due, others->due_room, others->due_count + 1))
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
        others->due[others->due_count++] = file - others->files;
    file->is_due = true;
    return NQ_OK;
}

static void list_folder(nq_other_jobs *others, const char *folder)
{
    others->listed = nq_job_logs_path(folder);
    nq_each_entry(others->listed.text, note_entry, others, NULL);
    others->listed = nq_counts_path(folder);
    nq_each_entry(others->listed.text, note_entry, others, NULL);
}

static nq_status list_part(const char *name, void *context, nq_error *err)
{
    nq_other_jobs *others = context;
    nq_part part;
    (void)err;
    if (nq_part_name_parse(name, &part) && nq_folder_matters(&others->manifest, part))
        list_folder(others, nq_part_path(others->directory.text, part).text);
    return NQ_OK;
}

typedef struct {
    nq_other_jobs *others;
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
    nq_other_jobs *others = r->others;
    (void)err;
    if (line[length - 1] != '\n')
        return NQ_OK; /* it is still being written */
    r->file->read_bytes += length;
    r->file->grew_s = nq_now_s();
    length = nq_trim_line(&line, length);
    nq_record_line parsed;
    bool is_record = !r->file->is_log && nq_record_parse(line, length, &parsed) && parsed.run_id == others->run_id;
    if (r->file->is_log)
        read_log_line(r->file, line, length);
    pthread_mutex_lock(&others->mutex);
    if (is_record)
        nq_ranges_add(&others->done, parsed.record.units);
    others->news_s = r->file->grew_s;
    pthread_mutex_unlock(&others->mutex);
    return NQ_OK;
}

static nq_status read_file(size_t index, void *context, nq_error *err)
{
    file_reader r = {context, NULL};
    followed *file = r.file = &r.others->files[r.others->due[index]];
    file->is_due = false;
    file->read_s = nq_now_s();
    if (!file->is_finished && file->path &&
        nq_each_line_of_job(file->path, file->read_bytes, read_line, &r, err) == NQ_OK)
        file->is_finished = !nq_is_open_name(file->path);
    return NQ_OK;
}

/* Returns whether some job has come or gone. */
static bool find_jobs_at_work(nq_other_jobs *others)
{
    bool changed = false;
    for (followed *log = others->files; log < others->files + others->file_count; log++) {
        bool is_at_work = !log->is_finished && nq_job_seems_at_work(&log->facts);
        changed |= is_at_work != log->is_at_work;
        log->is_at_work = is_at_work;
    }
    return changed;
}

static void gather_news(nq_other_jobs *others)
{
    nq_news news = {.seeds = calloc(others->file_count + 1, sizeof *news.seeds)};
    nq_ranges_tidy(&others->done, true);
    for (size_t i = 0; i < others->done.count; i++)
        nq_ranges_add(&news.done, others->done.items[i]);
    for (const followed *log = others->files; news.seeds && log < others->files + others->file_count; log++) {
        if (log->is_at_work)
            news.seeds[news.job_count++] = log->seed;
        for (size_t i = 0; log->is_at_work && i < log->claims.count; i++)
            nq_ranges_add(&news.claimed, log->claims.items[i]);
    }
    nq_ranges_tidy(&news.claimed, true);
    for (followed *log = others->files; log < others->files + others->file_count; log++)
        for (; log->is_at_work && log->claims_told < log->claims.count; log->claims_told++)
            nq_ranges_add(&news.new_claims, log->claims.items[log->claims_told]);
    nq_news_free(&others->news);
    others->news = news;
    others->has_news = true;
}

static nq_status look(void *context, nq_error *err)
{
    (void)err;
    nq_other_jobs *others = context;
    double began_s = nq_now_s(), before_s = others->news_s;
    others->due_count = 0;
    list_folder(others, others->directory.text);
    nq_each_entry(others->directory.text, list_part, others, NULL);
    nq_in_parallel(others->due_count, read_file, others, NULL);
    if (find_jobs_at_work(others) || others->news_s > before_s)
        gather_news(others);

    double now_s = nq_now_s();
    double quiet_pause_s = fmin(PAUSE_FOR_QUIET * (now_s - others->news_s), LONGEST_PAUSE_S);
    double work_pause_s = PAUSE_FOR_WORK * fmin(now_s - began_s, LONGEST_PAUSE_S);
    others->next_look_s = now_s + fmax(fmax(quiet_pause_s, work_pause_s), SHORTEST_PAUSE_S);
    return NQ_OK;
}

static bool skip_what_is_read(nq_other_jobs *others, const nq_ledger *ledger)
{
    for (uint32_t i = 0; i < ledger->file_count; i++) {
        const nq_count_file *read = &ledger->files[i];
        followed *file = find_file(others, nq_ledger_file_path(ledger, i).text);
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
    nq_other_jobs *others = calloc(1, sizeof *others);
    if (!others)
        return NULL;
    others->directory = ledger->directory;
    others->manifest = ledger->manifest;
    others->run_id = nq_manifest_id(&others->manifest);
    nq_copy_name(others->own_job.text, sizeof others->own_job.text, job);
    others->news_s = nq_now_s();
    pthread_mutex_init(&others->mutex, NULL);
    if (!skip_what_is_read(others, ledger)) {
        discard(others);
        return NULL;
    }
    look(others, NULL);
    return others;
}

const nq_news *nq_other_jobs_news(nq_other_jobs *others)
{
    if (!others || nq_helper_is_busy(&others->helper))
        return NULL;
    if (others->has_news) {
        others->has_news = false;
        return &others->news;
    }
    if (nq_now_s() >= others->next_look_s)
        nq_helper_start(&others->helper, NULL, look, others);
    return NULL;
}

void nq_other_jobs_leave(nq_other_jobs *others)
{
    if (others)
        nq_helper_abandon(&others->helper, discard, others);
}
