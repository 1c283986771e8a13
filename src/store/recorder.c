#include "store/recorder.h"

#include <stdlib.h>

#include "base/monitor.h"
#include "os/awake_clock.h"
#include "os/parallel.h"
#include "store/own_file.h"
#include "store/paths.h"

static const double PASS_EVERY_S = 1, SYNC_AFTER_S = 8, LAST_SYNC_TIMEOUT_S = 0.75, CHECK_EVERY_S = 0.02;
enum { PASSES_BETWEEN_LOOKS = 10 }; /* at the files that have nothing new, in case they were overwritten */

typedef enum { WRITER, SYNCER, HELPERS } helper;

typedef struct {
    nq_own_file own; /* the writer's, but for the path, which never changes */
    nq_lines_text queued;
    double unsynced_since_s;      /* 0 if all that was written is synced */
    double busy_since_s[HELPERS]; /* on the recorder's clock, if that one is waiting for this file; else negative */
} count_file;

struct nq_recorder {
    nq_recording terms;
    int ranks_in_file, file_count;

    nq_monitor monitor; /* guards the rest, and is held by the helpers except while they wait for the disk */
    count_file files[NQ_MAX_COUNT_FILES];
    bool running[HELPERS];
    nq_awake_clock clock;
    uint64_t added, written; /* records */
    bool hurry, closing;
    bool closed; /* nobody waits for the helpers any more, so the last of them frees the recorder */
    nq_status status;
    nq_error error;
};

/* One helper's work on some of the files. */
typedef struct {
    nq_recorder *recorder;
    helper by;
    bool last;
    count_file *files[NQ_MAX_COUNT_FILES];
    size_t count;
} pass;

/* Unlocks the recorder, and frees it if nobody has any more use for it. */
static void let_go(nq_recorder *recorder)
{
    bool unused = recorder->closed && !recorder->running[WRITER] && !recorder->running[SYNCER];
    pthread_cond_broadcast(&recorder->monitor.changed);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    if (!unused)
        return;
    for (count_file *file = recorder->files; file < recorder->files + recorder->file_count; file++) {
        free(file->own.text.data);
        free(file->queued.data);
    }
    nq_monitor_destroy(&recorder->monitor);
    free(recorder);
}

static nq_status visit_file(size_t index, void *context, nq_error *err)
{
    const pass *p = context;
    nq_recorder *recorder = p->recorder;
    count_file *file = p->files[index];
    nq_own_file own = {.path = file->own.path};
    bool grows = p->by == WRITER && file->own.saved_bytes < file->own.text.bytes;
    pthread_mutex_lock(&recorder->monitor.mutex);
    file->busy_since_s[p->by] = nq_awake_s(&recorder->clock);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    if (p->by == SYNCER && p->last)
        nq_own_file_close(&own);
    nq_status status =
        p->by == WRITER ? nq_own_file_save(&file->own, err) : nq_append(own.path.text, NULL, 0, true, err);
    pthread_mutex_lock(&recorder->monitor.mutex);
    file->busy_since_s[p->by] = -1;
    if (grows && file->unsynced_since_s <= 0)
        file->unsynced_since_s = nq_now_s();
    if (p->by == WRITER && recorder->status == NQ_OK) /* which it is no more if the job has given this thread up */
        nq_stop_note_progress(recorder->terms.stop, 0);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    return status;
}

static void make_pass(pass *p)
{
    nq_recorder *recorder = p->recorder;
    if (recorder->status != NQ_OK)
        return;
    pthread_mutex_unlock(&recorder->monitor.mutex);
    nq_error error;
    nq_status status = nq_in_parallel(p->count, visit_file, p, &error);
    pthread_mutex_lock(&recorder->monitor.mutex);
    if (status != NQ_OK && recorder->status == NQ_OK)
        recorder->status = nq_fail(&recorder->error, status, "%s", error.message);
}

static void *keep_writing(void *argument)
{
    nq_recorder *recorder = argument;
    pthread_mutex_lock(&recorder->monitor.mutex);
    pass p = {.recorder = recorder, .by = WRITER};
    for (unsigned passes = 1; !p.last && recorder->status == NQ_OK; passes++) {
        if (!recorder->hurry)
            nq_monitor_wait(&recorder->monitor, PASS_EVERY_S);
        bool all = recorder->hurry || passes % PASSES_BETWEEN_LOOKS == 0;
        uint64_t added = recorder->added;
        recorder->hurry = false;
        p.last = recorder->closing;
        p.count = 0;
        for (count_file *file = recorder->files; file < recorder->files + recorder->file_count; file++) {
            if (!nq_lines_text_add(&file->own.text, file->queued.data, file->queued.bytes))
                recorder->status = nq_fail_memory(&recorder->error);
            if (all || file->queued.bytes)
                p.files[p.count++] = file;
            file->queued.bytes = 0;
        }
        make_pass(&p);
        recorder->written = added;
    }
    recorder->running[WRITER] = false;
    let_go(recorder);
    return NULL;
}

/* Its last pass also gives every file its final name. */
static void *keep_syncing(void *argument)
{
    nq_recorder *recorder = argument;
    pthread_mutex_lock(&recorder->monitor.mutex);
    for (pass p = {.recorder = recorder, .by = SYNCER}; !p.last;) {
        if (recorder->running[WRITER])
            nq_monitor_wait(&recorder->monitor, PASS_EVERY_S);
        p.last = !recorder->running[WRITER];
        p.count = 0;
        for (count_file *file = recorder->files; file < recorder->files + recorder->file_count; file++)
            if (p.last || (file->unsynced_since_s > 0 && file->unsynced_since_s + SYNC_AFTER_S < nq_now_s())) {
                file->unsynced_since_s = 0;
                p.files[p.count++] = file;
            }
        make_pass(&p);
    }
    recorder->running[SYNCER] = false;
    let_go(recorder);
    return NULL;
}

static nq_status create_file(size_t index, void *context, nq_error *err)
{
    nq_recorder *recorder = context;
    return recorder->terms.stop->requested ? NQ_STOPPED : nq_own_file_save(&recorder->files[index].own, err);
}

static nq_status start_helper(nq_recorder *recorder, helper which, void *(*work)(void *), nq_error *err)
{
    pthread_t thread;
    pthread_mutex_lock(&recorder->monitor.mutex);
    bool started = recorder->running[which] = !pthread_create(&thread, NULL, work, recorder);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    if (!started)
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start a thread that writes records");
    pthread_detach(thread);
    return NQ_OK;
}

static nq_status start(nq_recorder *recorder, nq_error *err)
{
    const nq_recording *terms = &recorder->terms;
    for (int i = 0; i < recorder->file_count; i++) {
        nq_path name = nq_count_file_name(i * recorder->ranks_in_file, terms->job);
        nq_path path = nq_count_file_path(terms->folder, terms->has_shards ? name.text : nq_open_name(name.text).text);
        recorder->files[i] = (count_file){.own.path = path, .busy_since_s = {-1, -1}};
    }
    nq_path counts = nq_counts_path(terms->folder);
    NQ_TRY(nq_make_directories(counts.text, err));
    NQ_TRY(nq_in_parallel(recorder->file_count, create_file, recorder, err));
    /* A shard must never outlast a failing host without its count file: see shard_damage.h. */
    NQ_TRY(nq_sync_directory(counts.text, err));
    NQ_TRY(nq_sync_directory(terms->folder, err));
    NQ_TRY(start_helper(recorder, WRITER, keep_writing, err));
    return start_helper(recorder, SYNCER, keep_syncing, err);
}

nq_status nq_recorder_open(nq_recorder **recorder, nq_recording terms, nq_error *err)
{
    nq_recorder *made = *recorder = calloc(1, sizeof *made);
    if (!made)
        return nq_fail_memory(err);
    made->terms = terms;
    made->ranks_in_file = (terms.ranks - 1) / NQ_MAX_COUNT_FILES + 1;
    made->file_count = (terms.ranks - 1) / made->ranks_in_file + 1;
    nq_monitor_init(&made->monitor);
    nq_status status = start(made, err);
    if (status != NQ_OK) {
        nq_recorder_close(made, NULL);
        *recorder = NULL;
    }
    return status;
}

/* The caller holds the mutex. */
static nq_status check(nq_recorder *recorder, nq_error *err)
{
    double now_s = nq_awake_s(&recorder->clock), timeout_s = recorder->terms.timeout_s;
    for (const count_file *file = recorder->files; file < recorder->files + recorder->file_count; file++)
        for (helper by = 0; by < HELPERS && recorder->status == NQ_OK; by++)
            if (file->busy_since_s[by] >= 0 && now_s - file->busy_since_s[by] > timeout_s)
                recorder->status =
                    nq_fail(&recorder->error, NQ_ERR_SYSTEM, "cannot write %s: its disk has not answered for %g s",
                            file->own.path.text, timeout_s);
    return recorder->status == NQ_OK ? NQ_OK : nq_fail(err, recorder->status, "%s", recorder->error.message);
}

nq_status nq_recorder_check(nq_recorder *recorder, nq_error *err)
{
    pthread_mutex_lock(&recorder->monitor.mutex);
    nq_status status = check(recorder, err);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    return status;
}

nq_status nq_recorder_add(nq_recorder *recorder, const nq_record_line *line, nq_error *err)
{
    char text[NQ_RECORD_CHARS];
    size_t length = nq_record_format(line, text);
    pthread_mutex_lock(&recorder->monitor.mutex);
    bool fits = nq_lines_text_add(&recorder->files[line->origin.rank / recorder->ranks_in_file].queued, text, length);
    recorder->added++;
    pthread_mutex_unlock(&recorder->monitor.mutex);
    return fits ? NQ_OK : nq_fail_memory(err);
}

/* The caller holds the mutex. */
static void hurry(nq_recorder *recorder)
{
    recorder->hurry = true;
    pthread_cond_broadcast(&recorder->monitor.changed);
}

void nq_recorder_hurry(nq_recorder *recorder)
{
    pthread_mutex_lock(&recorder->monitor.mutex);
    if (recorder->written < recorder->added)
        hurry(recorder);
    pthread_mutex_unlock(&recorder->monitor.mutex);
}

nq_status nq_recorder_flush(nq_recorder *recorder, nq_error *err)
{
    pthread_mutex_lock(&recorder->monitor.mutex);
    uint64_t wanted = ++recorder->added; /* so that a whole pass follows, even if nothing is queued */
    hurry(recorder);
    nq_status status;
    while ((status = check(recorder, err)) == NQ_OK && recorder->written < wanted)
        nq_monitor_wait(&recorder->monitor, CHECK_EVERY_S);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    return status;
}

nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err)
{
    if (!recorder)
        return NQ_OK;
    const nq_stop *stop = recorder->terms.stop;
    pthread_mutex_lock(&recorder->monitor.mutex);
    recorder->closing = true;
    hurry(recorder);
    nq_status status;
    while ((status = check(recorder, err)) == NQ_OK &&
           (recorder->running[WRITER] ||
            (recorder->running[SYNCER] && !nq_stop_gives_up(stop, stop->progress_s, LAST_SYNC_TIMEOUT_S))))
        nq_monitor_wait(&recorder->monitor, CHECK_EVERY_S);
    recorder->closed = true;
    let_go(recorder);
    return status;
}
