#include "run/store/recorder.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "os/files.h"
#include "os/monitor.h"

static const double WRITE_EVERY_S = 1, SYNC_AFTER_S = 8;

typedef struct {
    char *text;
    size_t bytes, room;
} lines;

typedef struct {
    lines queued;            /* under the monitor */
    double unsynced_since_s; /* the writer's own; 0 if all is synced */
} count_file;

struct nq_journal {
    nq_path tree;
    int ranks;
    count_file *files;
    pthread_t writer;

    nq_monitor monitor; /* guards the rest */
    bool hurry, closing;
    nq_status status;
    nq_error error;
};

static nq_status append(const nq_journal *journal, int rank, lines text, bool sync, nq_error *err)
{
    nq_path path = nq_path_of("%s/counts/rank-%04d.tsv", journal->tree.text, rank);
    return nq_append(path.text, text.text, text.bytes, sync, err);
}

static nq_status write_queued(nq_journal *journal, nq_error *err)
{
    for (int rank = 0; rank < journal->ranks; rank++) {
        count_file *file = &journal->files[rank];
        pthread_mutex_lock(&journal->monitor.mutex);
        lines taken = file->queued;
        file->queued = (lines){0};
        pthread_mutex_unlock(&journal->monitor.mutex);
        nq_status status = taken.bytes ? append(journal, rank, taken, false, err) : NQ_OK;
        if (taken.bytes && file->unsynced_since_s == 0)
            file->unsynced_since_s = nq_now_s();
        free(taken.text);
        NQ_TRY(status);
    }
    return NQ_OK;
}

/* Thousands of syncs can take longer than records may wait, so they go round in instalments from *next. */
static nq_status sync_files(nq_journal *journal, bool all, int *next, nq_error *err)
{
    double began_s = nq_now_s();
    for (int i = 0; i < journal->ranks && (all || nq_now_s() < began_s + WRITE_EVERY_S); i++) {
        double *since_s = &journal->files[*next].unsynced_since_s;
        if (*since_s > 0 && (all || *since_s + SYNC_AFTER_S < began_s)) {
            NQ_TRY(append(journal, *next, (lines){0}, true, err));
            *since_s = 0;
        }
        *next = (*next + 1) % journal->ranks;
    }
    return NQ_OK;
}

static void *keep_writing(void *argument)
{
    nq_journal *journal = argument;
    nq_status status = NQ_OK;
    nq_error error = {{0}};
    int next_to_sync = 0;
    for (bool last = false; !last && status == NQ_OK;) {
        pthread_mutex_lock(&journal->monitor.mutex);
        if (!journal->hurry)
            nq_monitor_wait(&journal->monitor, WRITE_EVERY_S);
        journal->hurry = false;
        last = journal->closing;
        pthread_mutex_unlock(&journal->monitor.mutex);
        status = write_queued(journal, &error);
        if (status == NQ_OK)
            status = sync_files(journal, last, &next_to_sync, &error);
    }
    pthread_mutex_lock(&journal->monitor.mutex);
    journal->status = status;
    journal->error = error;
    pthread_mutex_unlock(&journal->monitor.mutex);
    return NULL;
}

static void destroy(nq_journal *journal)
{
    for (int rank = 0; journal->files && rank < journal->ranks; rank++)
        free(journal->files[rank].queued.text);
    free(journal->files);
    nq_monitor_destroy(&journal->monitor);
    free(journal);
}

static nq_status start(nq_journal *journal, nq_error *err)
{
    journal->files = calloc(journal->ranks, sizeof *journal->files);
    if (!journal->files)
        return nq_fail_memory(err);
    NQ_TRY(nq_make_directories(nq_path_of("%s/counts", journal->tree.text).text, err));
    for (int rank = 0; rank < journal->ranks; rank++)
        NQ_TRY(append(journal, rank, (lines){0}, false, err));
    if (pthread_create(&journal->writer, NULL, keep_writing, journal))
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start the thread that writes records");
    return NQ_OK;
}

nq_status nq_journal_open(nq_journal **journal, const char *tree, int ranks, nq_error *err)
{
    nq_journal *made = *journal = calloc(1, sizeof *made);
    if (!made)
        return nq_fail_memory(err);
    made->tree = nq_path_of("%s", tree);
    made->ranks = ranks;
    nq_monitor_init(&made->monitor);
    nq_status status = start(made, err);
    if (status != NQ_OK) {
        destroy(made);
        *journal = NULL;
    }
    return status;
}

nq_status nq_journal_check(nq_journal *journal, nq_error *err)
{
    pthread_mutex_lock(&journal->monitor.mutex);
    nq_status status = journal->status == NQ_OK ? NQ_OK : nq_fail(err, journal->status, "%s", journal->error.message);
    pthread_mutex_unlock(&journal->monitor.mutex);
    return status;
}

nq_status nq_journal_add(nq_journal *journal, const nq_record *record, nq_error *err)
{
    pthread_mutex_lock(&journal->monitor.mutex);
    lines *queued = &journal->files[record->origin.rank].queued;
    bool fits = NQ_RESERVE(queued->text, queued->room, queued->bytes + NQ_RECORD_CHARS);
    if (fits)
        queued->bytes += nq_record_format(record, queued->text + queued->bytes);
    pthread_mutex_unlock(&journal->monitor.mutex);
    return fits ? nq_journal_check(journal, err) : nq_fail_memory(err);
}

static void wake(nq_journal *journal, bool closing)
{
    pthread_mutex_lock(&journal->monitor.mutex);
    journal->hurry = true;
    journal->closing = closing;
    pthread_cond_signal(&journal->monitor.changed);
    pthread_mutex_unlock(&journal->monitor.mutex);
}

void nq_journal_hurry(nq_journal *journal)
{
    wake(journal, false);
}

nq_status nq_journal_close(nq_journal *journal, nq_error *err)
{
    if (!journal)
        return NQ_OK;
    wake(journal, true);
    pthread_join(journal->writer, NULL);
    nq_status status = nq_journal_check(journal, err);
    destroy(journal);
    return status;
}
