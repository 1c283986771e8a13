#include "run/store/job_log.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "os/monitor.h"
#include "run/store/paths.h"

typedef struct {
    char *text;
    size_t bytes, room;
} lines;

struct nq_job_log {
    nq_path directory, path;

    nq_monitor monitor; /* guards the rest, and is held by the writer except while it waits for the disk */
    lines queued;
    bool closing;
    int holders; /* the writer and the job; the last to let go frees the log */
    nq_status status;
    nq_error error;
};

/* Unlocks the log. */
static void let_go(nq_job_log *log)
{
    bool unused = !--log->holders;
    pthread_cond_broadcast(&log->monitor.changed);
    pthread_mutex_unlock(&log->monitor.mutex);
    if (!unused)
        return;
    nq_monitor_destroy(&log->monitor);
    free(log->queued.text);
    free(log);
}

static nq_status append(const nq_job_log *log, lines text, bool sync, nq_error *err)
{
    NQ_TRY(nq_make_directories(log->directory.text, err));
    return nq_append(log->path.text, text.text, text.bytes, sync, err);
}

/* A job that is about to end does not wait for a sync: the system puts its last lines on disk by itself. */
static void *keep_writing(void *argument)
{
    nq_job_log *log = argument;
    pthread_mutex_lock(&log->monitor.mutex);
    while (log->status == NQ_OK && (log->queued.bytes || !log->closing)) {
        if (!log->queued.bytes) {
            pthread_cond_wait(&log->monitor.changed, &log->monitor.mutex);
            continue;
        }
        lines taken = log->queued;
        bool sync = !log->closing;
        log->queued = (lines){0};
        pthread_mutex_unlock(&log->monitor.mutex);
        nq_error error;
        nq_status status = append(log, taken, sync, &error);
        free(taken.text);
        pthread_mutex_lock(&log->monitor.mutex);
        if (status != NQ_OK)
            log->status = nq_fail(&log->error, status, "%s", error.message);
    }
    let_go(log);
    return NULL;
}

nq_job_log *nq_job_log_open(const char *folder, const char *job)
{
    nq_job_log *log = malloc(sizeof *log);
    if (!log)
        return NULL;
    *log = (nq_job_log){.directory = nq_job_logs_path(folder),
                        .path = nq_job_log_path(folder, nq_job_log_name(job).text),
                        .holders = 2};
    nq_monitor_init(&log->monitor);
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_writing, log)) {
        nq_monitor_destroy(&log->monitor);
        free(log);
        return NULL;
    }
    pthread_detach(thread);
    return log;
}

static void queue(nq_job_log *log, const char *line)
{
    lines *queued = &log->queued;
    size_t length = line ? strlen(line) : 0;
    if (!line || !NQ_RESERVE(queued->text, queued->room, queued->bytes + length + 1)) {
        log->status = nq_fail_memory(&log->error);
        return;
    }
    memcpy(queued->text + queued->bytes, line, length + 1);
    queued->bytes += length;
    queued->text[queued->bytes++] = '\n';
}

void nq_job_log_add(nq_job_log *log, json_t *facts)
{
    char *line = json_dumps(facts, NQ_JSON_FLAGS);
    json_decref(facts);
    if (log) {
        pthread_mutex_lock(&log->monitor.mutex);
        queue(log, line);
        pthread_cond_broadcast(&log->monitor.changed);
        pthread_mutex_unlock(&log->monitor.mutex);
    }
    free(line);
}

nq_status nq_job_log_close(nq_job_log *log, double patience_s, nq_error *err)
{
    if (!log)
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start a thread that writes it");
    double until_s = nq_now_s() + patience_s;
    pthread_mutex_lock(&log->monitor.mutex);
    log->closing = true;
    pthread_cond_broadcast(&log->monitor.changed);
    while (log->holders > 1 && nq_now_s() < until_s)
        nq_monitor_wait(&log->monitor, until_s - nq_now_s());
    nq_status status = log->status != NQ_OK ? nq_fail(err, log->status, "%s", log->error.message)
                       : log->holders > 1   ? nq_fail(err, NQ_ERR_SYSTEM, "the disk of %s is slow", log->path.text)
                                            : NQ_OK;
    let_go(log);
    return status;
}
