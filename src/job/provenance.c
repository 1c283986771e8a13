#include "job/provenance.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "mpi/world.h"
#include "os/files.h"
#include "os/process.h"

/* How long the last lines may take. A launcher gives a job that it has told to end a second at most. */
static const double TIMEOUT_S = 5, STOPPING_TIMEOUT_S = 0.2;

static json_t *variable_json(const char *name)
{
    const char *value = getenv(name);
    return value ? nq_json_text(value) : json_null();
}

/* As squeue and sacct name it: 1234, or 1234_7 for a task of an array. */
static json_t *slurm_job_json(void)
{
    const char *array = getenv("SLURM_ARRAY_JOB_ID"), *task = getenv("SLURM_ARRAY_TASK_ID");
    return array && task ? nq_json_text(nq_path_of("%s_%s", array, task).text) : variable_json("SLURM_JOB_ID");
}

static json_int_t now_us(void)
{
    return (json_int_t)(nq_unix_time_s() * 1e6);
}

nq_job_log *nq_provenance_begin(const nq_job *job, const char *folder)
{
    char host[NQ_HOST_CHARS];
    nq_host_name(host, sizeof host);
    nq_job_log *log = nq_job_log_open(folder, job->name.text);
    nq_job_log_add(log, json_pack("{ss sI so so so si si ss ss ss so}", "job", job->name.text, "began_us", now_us(),
                                  "slurm_job", slurm_job_json(), "slurm_cluster", variable_json("SLURM_CLUSTER_NAME"),
                                  "host", nq_json_text(host), "pid", (int)getpid(), "ranks", nq_world_size(), "version",
                                  nq_version(), "commit", nq_this_build.commit, "compiler", nq_this_build.compiler,
                                  "mpi", job->mpi ? nq_json_text(job->mpi) : json_null()));
    return log;
}

/* 0 for ranks that the log can name together. */
static int by_equipment(const void *a, const void *b)
{
    const nq_rank_info *x = a, *y = b;
    const int orders[] = {strcmp(x->origin.host, y->origin.host), strcmp(x->origin.kernel, y->origin.kernel),
                          strcmp(x->cpu, y->cpu), memcmp(&x->build, &y->build, sizeof x->build)};
    for (size_t i = 0; i < NQ_LENGTH(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static json_t *host_json(const nq_rank_info *first, int ranks, int threads)
{
    return json_pack("{so si si so so so so}", "host", nq_json_text(first->origin.host), "ranks", ranks, "threads",
                     threads, "cpu", nq_json_text(first->cpu), "kernel", nq_json_text(first->origin.kernel), "commit",
                     nq_json_text(first->build.commit), "compiler", nq_json_text(first->build.compiler));
}

void nq_provenance_add_ranks(nq_job_log *log, const nq_rank_info *infos, int ranks)
{
    nq_rank_info *sorted = malloc(ranks * sizeof *sorted);
    if (!sorted) {
        nq_job_log_add(log, NULL);
        return;
    }
    qsort(memcpy(sorted, infos, ranks * sizeof *sorted), ranks, sizeof *sorted, by_equipment);
    json_t *hosts = json_array();
    json_int_t all_threads = 0;
    for (int first = 0, end = 0; first < ranks; first = end) {
        int threads = 0;
        for (; end < ranks && !by_equipment(&sorted[first], &sorted[end]); end++)
            threads += sorted[end].threads;
        json_array_append_new(hosts, host_json(&sorted[first], end - first, threads));
        all_threads += threads;
    }
    free(sorted);
    nq_job_log_add(log, json_pack("{sI so}", "threads", all_threads, "hosts", hosts));
}

void nq_provenance_end(const nq_job *job, nq_job_log *log, nq_work work, nq_status status, const nq_error *err)
{
    const char *ending = status == NQ_OK ? "finished" : status == NQ_STOPPED ? "stopped" : "failed";
    const char *cause = status == NQ_STOPPED ? nq_stop_cause(job->stop) : status != NQ_OK && err ? err->message : NULL;
    nq_job_log_add(log, json_pack("{sI ss so sI sf}", "ended_us", now_us(), "ending", ending, "cause",
                                  cause ? nq_json_text(cause) : json_null(), "units", (json_int_t)work.units,
                                  "cpu_seconds", work.cpu_s));
    nq_error why;
    if (nq_job_log_close(log, job->stop->requested ? STOPPING_TIMEOUT_S : TIMEOUT_S, &why) != NQ_OK)
        nq_warn(&job->listener, "the log of this job may be incomplete: %s", why.message);
}
