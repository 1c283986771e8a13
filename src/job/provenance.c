#include "job/provenance.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "mpi/world.h"
#include "os/build.h"
#include "os/files.h"
#include "os/process.h"

/* How long the last lines may take. A launcher gives a job that it has told to end a second at most. */
static const double TIMEOUT_S = 5, STOPPING_TIMEOUT_S = 0.2;

static uint64_t now_us(void)
{
    return (uint64_t)(nq_unix_time_s() * 1e6);
}

nq_job_log *nq_provenance_begin(const nq_job *job, const char *folder)
{
    char host[NQ_HOST_CHARS];
    nq_host_name(host, sizeof host);
    nq_job_start start = {.job = job->name.text,
                          .began_us = now_us(),
                          .slurm_job = getenv("SLURM_JOB_ID"),
                          .slurm_cluster = getenv("SLURM_CLUSTER_NAME"),
                          .host = host,
                          .pid = getpid(),
                          .ranks = nq_world_size(),
                          .version = nq_version(),
                          .commit = nq_this_build.commit,
                          .compiler = nq_this_build.compiler,
                          .mpi = job->mpi};
    const char *array = getenv("SLURM_ARRAY_JOB_ID"), *task = getenv("SLURM_ARRAY_TASK_ID");
    nq_path array_task;
    if (array && task) { /* squeue and sacct call it 1234_7 */
        array_task = nq_path_of("%s_%s", array, task);
        start.slurm_job = array_task.text;
    }
    nq_job_log *log = nq_job_log_open(folder, job->name.text);
    nq_job_log_add(log, nq_job_start_line(&start));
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

/* Sorts the ranks, and gives each group of like ones an item. */
static void group_ranks(nq_rank_info *infos, int ranks, nq_job_hosts *hosts)
{
    qsort(infos, ranks, sizeof *infos, by_equipment);
    for (const nq_rank_info *info = infos; info < infos + ranks; info++) {
        if (info == infos || by_equipment(info - 1, info))
            hosts->items[hosts->count++] = (nq_job_host){.host = info->origin.host,
                                                         .cpu = info->cpu,
                                                         .kernel = info->origin.kernel,
                                                         .commit = info->build.commit,
                                                         .compiler = info->build.compiler};
        hosts->items[hosts->count - 1].ranks++;
        hosts->items[hosts->count - 1].threads += info->threads;
        hosts->threads += info->threads;
    }
}

void nq_provenance_add_ranks(nq_job_log *log, const nq_rank_info *infos, int ranks)
{
    nq_rank_info *sorted = malloc(ranks * sizeof *sorted);
    nq_job_hosts hosts = {.items = malloc(ranks * sizeof *hosts.items)};
    char *line = NULL;
    if (sorted && hosts.items) {
        group_ranks(memcpy(sorted, infos, ranks * sizeof *sorted), ranks, &hosts);
        line = nq_job_hosts_line(&hosts);
    }
    nq_job_log_add(log, line);
    free(hosts.items);
    free(sorted);
}

void nq_provenance_end(const nq_job *job, nq_job_log *log, nq_work work, nq_status status, const nq_error *err)
{
    const char *ending = status == NQ_OK ? "finished" : status == NQ_STOPPED ? "stopped" : "failed";
    const char *cause = status == NQ_STOPPED ? nq_stop_cause(job->stop) : status != NQ_OK && err ? err->message : NULL;
    nq_job_log_add(log, nq_job_end_line(&(nq_job_end){now_us(), ending, cause, work.units, work.cpu_s}));
    nq_error why;
    if (nq_job_log_close(log, job->stop->requested ? STOPPING_TIMEOUT_S : TIMEOUT_S, &why) != NQ_OK)
        nq_warn(&job->listener, "the log of this job may be incomplete: %s", why.message);
}
