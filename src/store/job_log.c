#include "store/job_log.h"

#include <stdlib.h>
#include <string.h>

#include "base/monitor.h"
#include "store/own_file.h"
#include "store/paths.h"

struct nq_job_log {
    nq_path directory, path;
    nq_own_file own; /* the writer's */

    nq_monitor monitor; /* guards the rest, and is held by the writer except while it waits for the disk */
    nq_lines_text queued;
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
    free(log->queued.data);
    free(log->own.text.data);
    free(log);
}

/* Frees the line. The caller holds the mutex. */
static void queue(nq_job_log *log, char *line)
{
    if (!line || !nq_lines_text_add(&log->queued, line, strlen(line)) || !nq_lines_text_add(&log->queued, "\n", 1))
        log->status = nq_fail_memory(&log->error);
    free(line);
    pthread_cond_broadcast(&log->monitor.changed);
}

static nq_status save(nq_job_log *log, bool last, nq_error *err)
{
    if (!log->own.saved_bytes)
        NQ_TRY(nq_make_directories(log->directory.text, err));
    NQ_TRY(nq_own_file_save(&log->own, err));
    if (last)
        nq_own_file_close(&log->own);
    return NQ_OK;
}

/* Nothing rests on a log, so it is not synced: the system puts it on disk by itself. */
static void *keep_writing(void *argument)
{
    nq_job_log *log = argument;
    double sign_due_s = nq_now_s() + NQ_SIGN_OF_LIFE_S;
    pthread_mutex_lock(&log->monitor.mutex);
    for (bool last = false; !last && log->status == NQ_OK;) {
        while (!log->queued.bytes && !log->closing && nq_now_s() < sign_due_s)
            nq_monitor_wait(&log->monitor, sign_due_s - nq_now_s());
        last = log->closing;
        if (!last && nq_now_s() >= sign_due_s) {
            queue(log, nq_job_alive_line((uint64_t)(nq_unix_time_s() * 1e6)));
            sign_due_s = nq_now_s() + NQ_SIGN_OF_LIFE_S;
        }
        bool fits = nq_lines_text_add(&log->own.text, log->queued.data, log->queued.bytes);
        log->queued.bytes = 0;
        pthread_mutex_unlock(&log->monitor.mutex);
        nq_error error;
        nq_status status = fits ? save(log, last, &error) : nq_fail_memory(&error);
        pthread_mutex_lock(&log->monitor.mutex);
        if (status != NQ_OK)
            log->status = nq_fail(&log->error, status, "%s", error.message);
    }
    let_go(log);
    return NULL;
}

nq_job_log *nq_job_log_open(const char *folder, const char *job)
{
    nq_job_log *log = calloc(1, sizeof *log);
    if (!log)
        return NULL;
    log->directory = nq_job_logs_path(folder);
    log->own.path = log->path = nq_job_log_path(folder, nq_open_name(nq_job_log_name(job).text).text);
    log->holders = 2;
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

void nq_job_log_add(nq_job_log *log, char *line)
{
    if (!log) {
        free(line);
        return;
    }
    pthread_mutex_lock(&log->monitor.mutex);
    if (log->status == NQ_OK)
        queue(log, line);
    else
        free(line);
    pthread_mutex_unlock(&log->monitor.mutex);
}

void nq_job_log_claim(nq_job_log *log, const nq_ranges *claims)
{
    nq_job_log_add(log, nq_job_claims_line(claims));
}

nq_status nq_job_log_close(nq_job_log *log, double timeout_s, nq_error *err)
{
    if (!log)
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start a thread that writes it");
    double until_s = nq_now_s() + timeout_s;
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
