#include "run/store/recorder.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "os/monitor.h"
#include "run/store/paths.h"

static const double WRITE_EVERY_S = 1, SYNC_AFTER_S = 8;

typedef struct {
    char *text;
    size_t bytes, room;
} lines;

typedef struct {
    lines queued;            /* under the monitor */
    double unsynced_since_s; /* the writer's own; 0 if all is synced */
} count_file;

struct nq_recorder {
    nq_path folder;
    int ranks;
    count_file *files;
    pthread_t writer;

    nq_monitor monitor; /* guards the rest */
    bool hurry, closing;
    nq_status status;
    nq_error error;
};

static nq_status append(const nq_recorder *recorder, int rank, lines text, bool sync, nq_error *err)
{
    nq_path path = nq_count_file_path(recorder->folder.text, nq_count_file_name(rank).text);
    return nq_append(path.text, text.text, text.bytes, sync, err);
}

static nq_status write_queued(nq_recorder *recorder, nq_error *err)
{
    for (int rank = 0; rank < recorder->ranks; rank++) {
        count_file *file = &recorder->files[rank];
        pthread_mutex_lock(&recorder->monitor.mutex);
        lines taken = file->queued;
        file->queued = (lines){0};
        pthread_mutex_unlock(&recorder->monitor.mutex);
        nq_status status = taken.bytes ? append(recorder, rank, taken, false, err) : NQ_OK;
        if (taken.bytes && file->unsynced_since_s == 0)
            file->unsynced_since_s = nq_now_s();
        free(taken.text);
        NQ_TRY(status);
    }
    return NQ_OK;
}

/* Thousands of syncs can take longer than records may wait, so they go round in instalments from *next. */
static nq_status sync_files(nq_recorder *recorder, bool all, int *next, nq_error *err)
{
    double began_s = nq_now_s();
    for (int i = 0; i < recorder->ranks && (all || nq_now_s() < began_s + WRITE_EVERY_S); i++) {
        double *since_s = &recorder->files[*next].unsynced_since_s;
        if (*since_s > 0 && (all || *since_s + SYNC_AFTER_S < began_s)) {
            NQ_TRY(append(recorder, *next, (lines){0}, true, err));
            *since_s = 0;
        }
        *next = (*next + 1) % recorder->ranks;
    }
    return NQ_OK;
}

static void *keep_writing(void *argument)
{
    nq_recorder *recorder = argument;
    nq_status status = NQ_OK;
    nq_error error = {{0}};
    int next_to_sync = 0;
    for (bool last = false; !last && status == NQ_OK;) {
        pthread_mutex_lock(&recorder->monitor.mutex);
        if (!recorder->hurry)
            nq_monitor_wait(&recorder->monitor, WRITE_EVERY_S);
        recorder->hurry = false;
        last = recorder->closing;
        pthread_mutex_unlock(&recorder->monitor.mutex);
        status = write_queued(recorder, &error);
        if (status == NQ_OK)
            status = sync_files(recorder, last, &next_to_sync, &error);
    }
    pthread_mutex_lock(&recorder->monitor.mutex);
    recorder->status = status;
    recorder->error = error;
    pthread_mutex_unlock(&recorder->monitor.mutex);
    return NULL;
}

static void destroy(nq_recorder *recorder)
{
    for (int rank = 0; recorder->files && rank < recorder->ranks; rank++)
        free(recorder->files[rank].queued.text);
    free(recorder->files);
    nq_monitor_destroy(&recorder->monitor);
    free(recorder);
}

static nq_status start(nq_recorder *recorder, nq_error *err)
{
    recorder->files = calloc(recorder->ranks, sizeof *recorder->files);
    if (!recorder->files)
        return nq_fail_memory(err);
    NQ_TRY(nq_make_directories(nq_counts_path(recorder->folder.text).text, err));
    for (int rank = 0; rank < recorder->ranks; rank++)
        NQ_TRY(append(recorder, rank, (lines){0}, false, err));
    /* A shard must never outlast a failing host without its count file: see damage.h. */
    NQ_TRY(nq_sync_directory(nq_counts_path(recorder->folder.text).text, err));
    NQ_TRY(nq_sync_directory(recorder->folder.text, err));
    if (pthread_create(&recorder->writer, NULL, keep_writing, recorder))
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start the thread that writes records");
    return NQ_OK;
}

nq_status nq_recorder_open(nq_recorder **recorder, const char *folder, int ranks, nq_error *err)
{
    nq_recorder *made = *recorder = calloc(1, sizeof *made);
    if (!made)
        return nq_fail_memory(err);
    made->folder = nq_path_of("%s", folder);
    made->ranks = ranks;
    nq_monitor_init(&made->monitor);
    nq_status status = start(made, err);
    if (status != NQ_OK) {
        destroy(made);
        *recorder = NULL;
    }
    return status;
}

nq_status nq_recorder_check(nq_recorder *recorder, nq_error *err)
{
    pthread_mutex_lock(&recorder->monitor.mutex);
    nq_status status =
        recorder->status == NQ_OK ? NQ_OK : nq_fail(err, recorder->status, "%s", recorder->error.message);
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
    pthread_mutex_unlock(&recorder->monitor.mutex);
    return fits ? nq_recorder_check(recorder, err) : nq_fail_memory(err);
}

static void wake(nq_recorder *recorder, bool closing)
{
    pthread_mutex_lock(&recorder->monitor.mutex);
    recorder->hurry = true;
    recorder->closing = closing;
    pthread_cond_signal(&recorder->monitor.changed);
    pthread_mutex_unlock(&recorder->monitor.mutex);
}

void nq_recorder_hurry(nq_recorder *recorder)
{
    wake(recorder, false);
}

nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err)
{
    if (!recorder)
        return NQ_OK;
    wake(recorder, true);
    pthread_join(recorder->writer, NULL);
    nq_status status = nq_recorder_check(recorder, err);
    destroy(recorder);
    return status;
}
