#include "run/store/recorder.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "os/awake_clock.h"
#include "os/monitor.h"
#include "run/store/paths.h"

static const double PASS_EVERY_S = 1, SYNC_AFTER_S = 8, LAST_SYNC_PATIENCE_S = 0.75, CHECK_EVERY_S = 0.02;

typedef struct {
    char *text;
    size_t bytes, room;
} lines;

typedef struct {
    lines queued;
    double unsynced_since_s; /* 0 if all that was written is synced */
} count_file;

/* The writer or the syncer. */
typedef struct {
    bool running;
    int busy_with;       /* the rank whose file it is waiting for, or -1 */
    double busy_since_s; /* on the recorder's clock */
} helper;

struct nq_recorder {
    nq_path folder;
    int ranks;
    double patience_s;
    nq_stop *stop;

    nq_monitor monitor; /* guards the rest, and is held by the helpers except while they wait for the disk */
    count_file *files;
    helper writer, syncer;
    nq_awake_clock clock;
    bool hurry, closing;
    bool closed; /* nobody waits for the helpers any more, so the last of them frees the recorder */
    nq_status status;
    nq_error error;
};

static nq_path path_of(const nq_recorder *recorder, int rank)
{
    return nq_count_file_path(recorder->folder.text, nq_count_file_name(rank).text);
}

/* Unlocks the recorder, and frees it if nobody has any more use for it. */
static void let_go(nq_recorder *recorder)
{
    bool unused = recorder->closed && !recorder->writer.running && !recorder->syncer.running;
    pthread_cond_broadcast(&recorder->monitor.changed);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    if (!unused)
        return;
    for (int rank = 0; recorder->files && rank < recorder->ranks; rank++)
        free(recorder->files[rank].queued.text);
    free(recorder->files);
    nq_monitor_destroy(&recorder->monitor);
    free(recorder);
}

static void append(nq_recorder *recorder, helper *by, int rank, lines text, bool sync)
{
    by->busy_with = rank;
    by->busy_since_s = nq_awake_s(&recorder->clock);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    nq_error error;
    nq_status status = nq_append(path_of(recorder, rank).text, text.text, text.bytes, sync, &error);
    pthread_mutex_lock(&recorder->monitor.mutex);
    by->busy_with = -1;
    if (status != NQ_OK && recorder->status == NQ_OK) {
        recorder->status = status;
        recorder->error = error;
    }
}

static void *keep_writing(void *argument)
{
    nq_recorder *recorder = argument;
    pthread_mutex_lock(&recorder->monitor.mutex);
    for (bool last = false; !last && recorder->status == NQ_OK;) {
        if (!recorder->hurry)
            nq_monitor_wait(&recorder->monitor, PASS_EVERY_S);
        recorder->hurry = false;
        last = recorder->closing;
        for (int rank = 0; rank < recorder->ranks && recorder->status == NQ_OK; rank++) {
            count_file *file = &recorder->files[rank];
            lines taken = file->queued;
            if (!taken.bytes)
                continue;
            file->queued = (lines){0};
            append(recorder, &recorder->writer, rank, taken, false);
            free(taken.text);
            file->unsynced_since_s = file->unsynced_since_s > 0 ? file->unsynced_since_s : nq_now_s();
            if (recorder->status == NQ_OK) /* which it is no more if the job has given this thread up */
                nq_stop_note_progress(recorder->stop, 0);
        }
    }
    recorder->writer.running = false;
    let_go(recorder);
    return NULL;
}

static void *keep_syncing(void *argument)
{
    nq_recorder *recorder = argument;
    pthread_mutex_lock(&recorder->monitor.mutex);
    for (bool last = false; !last;) {
        if (recorder->writer.running)
            nq_monitor_wait(&recorder->monitor, PASS_EVERY_S);
        last = !recorder->writer.running;
        for (int rank = 0; rank < recorder->ranks && recorder->status == NQ_OK; rank++) {
            double *since_s = &recorder->files[rank].unsynced_since_s;
            if (*since_s > 0 && (last || *since_s + SYNC_AFTER_S < nq_now_s())) {
                *since_s = 0;
                append(recorder, &recorder->syncer, rank, (lines){0}, true);
            }
        }
    }
    recorder->syncer.running = false;
    let_go(recorder);
    return NULL;
}

static nq_status create_files(const nq_recorder *recorder, nq_error *err)
{
    nq_path counts = nq_counts_path(recorder->folder.text);
    NQ_TRY(nq_make_directories(counts.text, err));
    for (int rank = 0; rank < recorder->ranks; rank++) {
        NQ_TRY(nq_append(path_of(recorder, rank).text, NULL, 0, false, err));
        if (recorder->stop->requested)
            return NQ_STOPPED;
    }
    /* A shard must never outlast a failing host without its count file: see damage.h. */
    NQ_TRY(nq_sync_directory(counts.text, err));
    return nq_sync_directory(recorder->folder.text, err);
}

static nq_status start_helper(nq_recorder *recorder, helper *h, void *(*work)(void *), nq_error *err)
{
    pthread_t thread;
    pthread_mutex_lock(&recorder->monitor.mutex);
    bool started = h->running = !pthread_create(&thread, NULL, work, recorder);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    if (!started)
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start a thread that writes records");
    pthread_detach(thread);
    return NQ_OK;
}

static nq_status start(nq_recorder *recorder, nq_error *err)
{
    recorder->files = calloc(recorder->ranks, sizeof *recorder->files);
    if (!recorder->files)
        return nq_fail_memory(err);
    NQ_TRY(create_files(recorder, err));
    NQ_TRY(start_helper(recorder, &recorder->writer, keep_writing, err));
    return start_helper(recorder, &recorder->syncer, keep_syncing, err);
}

nq_status nq_recorder_open(nq_recorder **recorder, const char *folder, int ranks, double patience_s, nq_stop *stop,
                           nq_error *err)
{
    nq_recorder *made = *recorder = malloc(sizeof *made);
    if (!made)
        return nq_fail_memory(err);
    *made = (nq_recorder){.folder = nq_path_of("%s", folder),
                          .ranks = ranks,
                          .patience_s = patience_s,
                          .stop = stop,
                          .writer.busy_with = -1,
                          .syncer.busy_with = -1};
    nq_monitor_init(&made->monitor);
    nq_status status = start(made, err);
    if (status != NQ_OK) {
        nq_recorder_close(made, NULL);
        *recorder = NULL;
    }
    return status;
}

static void time_disk(nq_recorder *recorder, const helper *h, double now_s)
{
    if (recorder->status == NQ_OK && h->busy_with >= 0 && now_s - h->busy_since_s > recorder->patience_s)
        recorder->status =
            nq_fail(&recorder->error, NQ_ERR_SYSTEM, "cannot write %s: its disk has not answered for %g s",
                    path_of(recorder, h->busy_with).text, recorder->patience_s);
}

/* The caller holds the mutex. */
static nq_status check(nq_recorder *recorder, nq_error *err)
{
    double now_s = nq_awake_s(&recorder->clock);
    time_disk(recorder, &recorder->writer, now_s);
    time_disk(recorder, &recorder->syncer, now_s);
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
    pthread_mutex_lock(&recorder->monitor.mutex);
    lines *queued = &recorder->files[line->origin.rank].queued;
    bool fits = NQ_RESERVE(queued->text, queued->room, queued->bytes + NQ_RECORD_CHARS);
    if (fits)
        queued->bytes += nq_record_format(line, queued->text + queued->bytes);
    nq_status status = fits ? check(recorder, err) : nq_fail_memory(err);
    pthread_mutex_unlock(&recorder->monitor.mutex);
    return status;
}

void nq_recorder_hurry(nq_recorder *recorder)
{
    pthread_mutex_lock(&recorder->monitor.mutex);
    recorder->hurry = true;
    pthread_cond_broadcast(&recorder->monitor.changed);
    pthread_mutex_unlock(&recorder->monitor.mutex);
}

nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err)
{
    if (!recorder)
        return NQ_OK;
    pthread_mutex_lock(&recorder->monitor.mutex);
    recorder->hurry = recorder->closing = true;
    pthread_cond_broadcast(&recorder->monitor.changed);
    nq_status status;
    while ((status = check(recorder, err)) == NQ_OK &&
           (recorder->writer.running ||
            (recorder->syncer.running &&
             !nq_stop_gives_up(recorder->stop, recorder->stop->progress_s, LAST_SYNC_PATIENCE_S))))
        nq_monitor_wait(&recorder->monitor, CHECK_EVERY_S);
    recorder->closed = true;
    let_go(recorder);
    return status;
}
