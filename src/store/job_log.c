#include "store/job_log.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "os/helper.h"
#include "store/own_file.h"
#include "store/paths.h"

struct nq_job_log {
    nq_path directory, path;
    nq_own_file file;
    nq_helper writer;
    bool is_last_write, lacked_memory;
    double sign_due_s;
};

/* Nothing rests on a log, so it is not synced: the system puts it on disk by itself. */
static nq_status save(void *context, nq_error *err)
{
    nq_job_log *log = context;
    if (!log->file.saved_bytes)
        NQ_TRY(nq_make_directories(log->directory.text, err));
    NQ_TRY(nq_own_file_save(&log->file, err));
    if (log->is_last_write)
        nq_own_file_close(&log->file);
    return NQ_OK;
}

static nq_status check(const nq_job_log *log, nq_error *err)
{
    return log->lacked_memory ? nq_fail_memory(err) : nq_helper_result(&log->writer, err);
}

/* Does nothing while a write is under way, or once one has failed. */
static void start_write(nq_job_log *log)
{
    if (nq_helper_is_busy(&log->writer) || check(log, NULL) != NQ_OK)
        return;
    log->lacked_memory = !nq_own_file_take_queued(&log->file);
    nq_helper_start(&log->writer, NULL, save, log);
}

nq_job_log *nq_job_log_open(const char *folder, const char *job)
{
    nq_job_log *log = calloc(1, sizeof *log);
    if (!log)
        return NULL;
    log->directory = nq_job_logs_path(folder);
    log->file.path = log->path = nq_job_log_path(folder, nq_open_name(nq_job_log_name(job).text).text);
    log->sign_due_s = nq_now_s() + NQ_SIGN_OF_LIFE_S;
    return log;
}

void nq_job_log_add(nq_job_log *log, char *line)
{
    if (log && check(log, NULL) == NQ_OK) {
        log->lacked_memory =
            !line || !nq_own_file_queue(&log->file, line, strlen(line)) || !nq_own_file_queue(&log->file, "\n", 1);
        start_write(log);
    }
    free(line);
}

void nq_job_log_tick(nq_job_log *log)
{
    if (log && nq_now_s() >= log->sign_due_s) {
        log->sign_due_s = nq_now_s() + NQ_SIGN_OF_LIFE_S;
        nq_job_log_add(log, nq_job_alive_line((uint64_t)(nq_unix_time_s() * 1e6)));
    } else if (log && log->file.queued.bytes) {
        start_write(log);
    }
}

void nq_job_log_claim(nq_job_log *log, const nq_ranges *claims)
{
    nq_job_log_add(log, nq_job_claims_line(claims));
}

static nq_status await_write(const nq_job_log *log, double until_s, nq_error *err)
{
    while (!nq_helper_await(&log->writer))
        if (nq_now_s() > until_s)
            return nq_fail(err, NQ_ERR_SYSTEM, "the disk of %s is slow", log->path.text);
    return check(log, err);
}

static void discard(void *log)
{
    nq_own_file_free(&((nq_job_log *)log)->file);
    free(log);
}

nq_status nq_job_log_close(nq_job_log *log, double timeout_s, nq_error *err)
{
    if (!log)
        return nq_fail_memory(err);
    double until_s = nq_now_s() + timeout_s;
    nq_status status = await_write(log, until_s, err);
    if (status == NQ_OK) {
        log->is_last_write = true;
        start_write(log);
        status = await_write(log, until_s, err);
    }
    nq_helper_abandon(&log->writer, discard, log);
    return status;
}
