#include "store/recorder.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "os/helper.h"
#include "os/parallel.h"
#include "store/own_file.h"
#include "store/paths.h"

static const double WRITE_EVERY_S = 1, SYNC_AFTER_S = 8, LAST_SYNC_TIMEOUT_S = 0.75;
enum { WRITES_BETWEEN_LOOKS = 10 }; /* at the files that have nothing new, in case they were overwritten */

/* Some of the count files: a bit for each. */
typedef uint64_t file_set;
_Static_assert(NQ_MAX_COUNT_FILES <= 64, "a file_set has a bit for each count file");

struct nq_recorder {
    nq_stop *stop;
    nq_path disk; /* for the watchdog's message */
    int ranks_in_file, file_count;
    nq_own_file files[NQ_MAX_COUNT_FILES];

    nq_helper writer, syncer;
    file_set to_write, to_sync; /* what those two are at work on */
    bool is_last_sync;

    unsigned writes;
    double wrote_s;
    file_set queued, in_writing, unsynced; /* a file with new records goes through these in turn */
    double sync_due_s;
};

static file_set all_files(const nq_recorder *recorder)
{
    return UINT64_MAX >> (64 - recorder->file_count);
}

/* The index of the set's nth file. */
static int nth_file(file_set files, size_t nth)
{
    while (nth--)
        files &= files - 1;
    return __builtin_ctzll(files);
}

static nq_status write_file(size_t nth, void *context, nq_error *err)
{
    nq_recorder *recorder = context;
    NQ_TRY(nq_own_file_save(&recorder->files[nth_file(recorder->to_write, nth)], err));
    nq_stop_note_progress(recorder->stop, 0);
    return NQ_OK;
}

static nq_status write_files(void *context, nq_error *err)
{
    nq_recorder *recorder = context;
    NQ_TRY(nq_in_parallel(__builtin_popcountll(recorder->to_write), write_file, recorder, err));
    if (recorder->in_writing)
        recorder->stop->has_saved = true;
    return NQ_OK;
}

/* It shares only the file's path with the writer. The last sync changes that, but by then the writer is done. */
static nq_status sync_file(size_t nth, void *context, nq_error *err)
{
    nq_recorder *recorder = context;
    nq_own_file *file = &recorder->files[nth_file(recorder->to_sync, nth)];
    if (recorder->is_last_sync)
        nq_own_file_close(file);
    return nq_append(file->path.text, NULL, 0, true, err);
}

static nq_status sync_files(void *context, nq_error *err)
{
    nq_recorder *recorder = context;
    return nq_in_parallel(__builtin_popcountll(recorder->to_sync), sync_file, recorder, err);
}

/* The writer must be idle. */
static nq_status start_write(nq_recorder *recorder, file_set files, nq_error *err)
{
    for (int i = 0; i < recorder->file_count; i++)
        if (!nq_own_file_take_queued(&recorder->files[i]))
            return nq_fail_memory(err);
    recorder->to_write = files;
    recorder->in_writing = recorder->queued;
    recorder->queued = 0;
    recorder->wrote_s = nq_now_s();
    if (files)
        nq_helper_start(&recorder->writer, recorder->disk.text, write_files, recorder);
    return NQ_OK;
}

/* The syncer must be idle. */
static void start_sync(nq_recorder *recorder, file_set files)
{
    recorder->to_sync = files;
    recorder->unsynced = 0;
    recorder->sync_due_s = INFINITY;
    nq_helper_start(&recorder->syncer, recorder->disk.text, sync_files, recorder);
}

/* A helper that has failed is never started again, so its failure stays. */
static nq_status check(const nq_recorder *recorder, nq_error *err)
{
    NQ_TRY(nq_helper_result(&recorder->writer, err));
    return nq_helper_result(&recorder->syncer, err);
}

static void discard(void *context)
{
    nq_recorder *recorder = context;
    for (int i = 0; i < recorder->file_count; i++)
        nq_own_file_free(&recorder->files[i]);
    free(recorder);
}

static nq_status create_file(size_t index, void *context, nq_error *err)
{
    nq_recorder *recorder = context;
    return recorder->stop->requested ? NQ_STOPPED : nq_own_file_save(&recorder->files[index], err);
}

static nq_status create_files(nq_recorder *recorder, const nq_recorder_config *config, nq_error *err)
{
    for (int i = 0; i < recorder->file_count; i++) {
        nq_path name = nq_count_file_name(i * recorder->ranks_in_file, config->job);
        recorder->files[i].path =
            nq_count_file_path(config->folder, config->has_shards ? name.text : nq_open_name(name.text).text);
    }
    nq_path counts = nq_counts_path(config->folder);
    NQ_TRY(nq_make_directories(counts.text, err));
    NQ_TRY(nq_in_parallel(recorder->file_count, create_file, recorder, err));
    /* A shard must never outlast a failing host without its count file: see shard_damage.h. */
    NQ_TRY(nq_sync_directory(counts.text, err));
    return nq_sync_directory(config->folder, err);
}

nq_status nq_recorder_open(nq_recorder **recorder, nq_recorder_config config, nq_error *err)
{
    nq_recorder *made = calloc(1, sizeof *made);
    if (!made)
        return nq_fail_memory(err);
    made->stop = config.stop;
    made->disk = nq_path_of("the disk of %s", nq_counts_path(config.folder).text);
    made->ranks_in_file = (config.ranks - 1) / NQ_MAX_COUNT_FILES + 1;
    made->file_count = (config.ranks - 1) / made->ranks_in_file + 1;
    made->wrote_s = nq_now_s();
    made->sync_due_s = INFINITY;
    nq_status status = create_files(made, &config, err);
    if (status == NQ_OK)
        *recorder = made;
    else
        discard(made);
    return status;
}

nq_status nq_recorder_add(nq_recorder *recorder, const nq_record_line *line, nq_error *err)
{
    char text[NQ_RECORD_CHARS];
    int file = (int)line->origin.rank / recorder->ranks_in_file;
    recorder->queued |= (file_set)1 << file;
    return nq_own_file_queue(&recorder->files[file], text, nq_record_format(line, text)) ? NQ_OK : nq_fail_memory(err);
}

nq_status nq_recorder_tick(nq_recorder *recorder, bool hurry, nq_error *err)
{
    /* Asked before the check, so that a helper which fails in between is not started again. */
    bool can_write = !nq_helper_is_busy(&recorder->writer), can_sync = !nq_helper_is_busy(&recorder->syncer);
    NQ_TRY(check(recorder, err));
    double now_s = nq_now_s();
    if (can_write && recorder->in_writing) {
        recorder->unsynced |= recorder->in_writing;
        recorder->in_writing = 0;
        recorder->sync_due_s = fmin(recorder->sync_due_s, now_s + SYNC_AFTER_S);
    }
    if (can_sync && now_s > recorder->sync_due_s)
        start_sync(recorder, recorder->unsynced);
    if (!can_write || !(now_s > recorder->wrote_s + WRITE_EVERY_S || (hurry && recorder->queued)))
        return NQ_OK;
    return start_write(recorder, ++recorder->writes % WRITES_BETWEEN_LOOKS ? recorder->queued : all_files(recorder),
                       err);
}

static nq_status await_write(nq_recorder *recorder, nq_error *err)
{
    while (!nq_helper_await(&recorder->writer))
        continue;
    return check(recorder, err);
}

nq_status nq_recorder_flush(nq_recorder *recorder, nq_error *err)
{
    NQ_TRY(await_write(recorder, err));
    recorder->queued |= recorder->in_writing; /* which no tick has yet marked for a sync */
    NQ_TRY(start_write(recorder, all_files(recorder), err));
    return await_write(recorder, err);
}

/* False if the job has to stop and the sync is slow. */
static bool await_sync(const nq_recorder *recorder)
{
    while (!nq_helper_await(&recorder->syncer))
        if (nq_stop_gives_up(recorder->stop, recorder->stop->progress_s, LAST_SYNC_TIMEOUT_S))
            return false;
    return true;
}

/* The last sync also gives every file its final name. */
static nq_status save_all(nq_recorder *recorder, nq_error *err)
{
    NQ_TRY(nq_recorder_flush(recorder, err));
    if (!await_sync(recorder))
        return NQ_OK;
    NQ_TRY(check(recorder, err));
    recorder->is_last_sync = true;
    start_sync(recorder, all_files(recorder));
    return await_sync(recorder) ? check(recorder, err) : NQ_OK;
}

nq_status nq_recorder_close(nq_recorder *recorder, nq_error *err)
{
    if (!recorder)
        return NQ_OK;
    nq_status status = save_all(recorder, err);
    nq_helper_abandon(&recorder->syncer, discard, recorder);
    return status;
}
