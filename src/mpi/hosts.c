#include "mpi/hosts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/launch.h"
#include "os/memory_limit.h"

static int by_host_and_cpuset(const void *a, const void *b)
{
    const nq_rank_info *x = a, *y = b;
    int order = strcmp(x->origin.host, y->origin.host);
    return order                    ? order
           : x->cpuset != y->cpuset ? NQ_COMPARE(x->cpuset, y->cpuset)
                                    : NQ_COMPARE(x->origin.rank, y->origin.rank);
}

/* NULL when out of memory. */
static nq_rank_info *sorted_copy(const nq_rank_info *infos, int ranks)
{
    nq_rank_info *sorted = malloc(ranks * sizeof *sorted);
    if (sorted)
        qsort(memcpy(sorted, infos, ranks * sizeof *sorted), ranks, sizeof *sorted, by_host_and_cpuset);
    return sorted;
}

static void number_threads(const nq_rank_info *host, int ranks, nq_resources *resources)
{
    for (int first = 0, end = 0; first < ranks; first = end) {
        int total = 0;
        for (; end < ranks && host[end].cpuset == host[first].cpuset; end++) {
            resources[host[end].origin.rank].pinning.first = total;
            total += host[end].threads;
        }
        for (int i = first; i < end; i++)
            resources[host[i].origin.rank].pinning.total = total;
    }
}

/* The part of its shared tables that a rank can do without, at the price of speed. */
static uint64_t spared_bytes(nq_needs needs, const nq_rank_info *info)
{
    return nq_shared_bytes(needs, info->threads) / 2;
}

static uint64_t least_bytes(const nq_round_spec *spec, nq_needs needs, const nq_rank_info *info)
{
    return nq_rank_bytes(nq_threads_bytes(needs, info->threads), info->threads, spec->marker.format) -
           spared_bytes(needs, info);
}

/* Each rank gets the least that it needs, and the same share as the others of what it could do without. */
static nq_status share_memory(const nq_round_spec *spec, nq_needs needs, const nq_rank_info *host, int ranks,
                              nq_resources *resources, nq_error *err)
{
    uint64_t needed = 0, spared = 0, limit = UINT64_MAX;
    int n = spec->problem.board.n, threads = 0;
    for (const nq_rank_info *p = host; p < host + ranks; p++) {
        uint64_t own = least_bytes(spec, needs, p);
        if (own > p->process_memory_bytes)
            return nq_fail(err, NQ_ERR_SYSTEM, "N=%d needs %s of memory in rank %d on host %s, but ulimit allows %s", n,
                           nq_bytes_text((double)own).text, (int)p->origin.rank, host->origin.host,
                           nq_bytes_text((double)p->process_memory_bytes).text);
        needed += own;
        spared += spared_bytes(needs, p);
        threads += p->threads;
        limit = NQ_MIN(limit, p->host_memory_bytes);
    }
    if (needed > limit)
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "N=%d needs %s of memory on host %s, %s for each of %d threads, but the job may use %s there; "
                       "ask for more memory, or start fewer ranks or threads on each host",
                       n, nq_bytes_text((double)needed).text, host->origin.host,
                       nq_bytes_text((double)needed / threads).text, threads, nq_bytes_text((double)limit).text);
    for (const nq_rank_info *p = host; p < host + ranks; p++) {
        uint64_t more = spared_bytes(needs, p);
        /* Half, as ulimit also counts addresses that are reserved and never used. */
        uint64_t room = (p->process_memory_bytes - least_bytes(spec, needs, p)) / 2;
        if (limit - needed < spared)
            more = (uint64_t)((nq_u128)more * (limit - needed) / spared);
        resources[p->origin.rank].shared_bytes =
            nq_shared_bytes(needs, p->threads) - spared_bytes(needs, p) + NQ_MIN(more, room);
    }
    return NQ_OK;
}

nq_status nq_hosts_arrange(const nq_round_spec *spec, nq_needs needs, const nq_rank_info *infos, int ranks,
                           nq_resources *resources, nq_error *err)
{
    nq_rank_info *sorted = sorted_copy(infos, ranks);
    if (!sorted)
        return nq_fail_memory(err);
    nq_status status = NQ_OK;
    for (int first = 0, end = 0; status == NQ_OK && first < ranks; first = end) {
        while (end < ranks && !strcmp(sorted[end].origin.host, sorted[first].origin.host))
            end++;
        number_threads(sorted + first, end - first, resources);
        status = share_memory(spec, needs, sorted + first, end - first, resources, err);
    }
    free(sorted);
    return status;
}

void nq_hosts_warn_of_shortage(nq_needs needs, const nq_rank_info *infos, const nq_resources *resources, int ranks,
                               const nq_listener *listener)
{
    for (int rank = 0; rank < ranks; rank++) {
        uint64_t wanted = nq_shared_bytes(needs, infos[rank].threads);
        if (resources[rank].shared_bytes < wanted) {
            nq_warn(listener,
                    "rank %d on host %s has %s of memory for tables that can take %s, which may slow it; ask for more "
                    "memory, or start fewer ranks on each host",
                    rank, infos[rank].origin.host, nq_bytes_text((double)resources[rank].shared_bytes).text,
                    nq_bytes_text((double)wanted).text);
            return;
        }
    }
}

static nq_phrase cure_for_crowding(const nq_rank_info *info)
{
    nq_launch launch = nq_launch_detect();
    nq_phrase cure = {""};
    if (info->by_quota)
        snprintf(cure.text, sizeof cure.text, "raise the CPU quota of its control group, or ");
    else if (launch.by_srun)
        snprintf(cure.text, sizeof cure.text, "give srun --cpus-per-task=%d, or ", info->threads);
    else if (launch.by_mpi)
        snprintf(cure.text, sizeof cure.text, "give mpirun --bind-to none, or ");
    return cure;
}

bool nq_hosts_warn_of_crowding(const nq_rank_info *infos, int ranks, const nq_listener *listener)
{
    for (const nq_rank_info *p = infos; p < infos + ranks; p++)
        if (p->threads > p->cpus) {
            nq_warn(listener, "rank %d on host %s has %d threads, but may use only %d CPU%s; %suse --threads %d",
                    (int)p->origin.rank, p->origin.host, p->threads, p->cpus, nq_plural(p->cpus),
                    cure_for_crowding(p).text, p->cpus);
            return true;
        }
    return false;
}

/* How many threads can run at once: those of ranks with the same host and cpuset have only its CPUs between them. */
static int64_t running_threads(const nq_rank_info *sorted, int ranks)
{
    int64_t running = 0;
    for (int i = 0, free_cpus = 0; i < ranks; i++) {
        const nq_rank_info *p = &sorted[i];
        if (!i || p->cpuset != p[-1].cpuset || strcmp(p->origin.host, p[-1].origin.host) != 0)
            free_cpus = p->cpus;
        int taken = NQ_MIN(p->threads, free_cpus);
        running += taken;
        free_cpus -= taken;
    }
    return running;
}

nq_error nq_hosts_find_idle_cores(const nq_rank_info *infos, int ranks, nq_allocation allocation, int cpus_per_core,
                                  bool threads_are_chosen)
{
    nq_error warning = {""};
    nq_rank_info *sorted = sorted_copy(infos, ranks);
    if (!sorted)
        return warning;
    int64_t threads = 0, running = running_threads(sorted, ranks);
    free(sorted);
    for (int rank = 0; rank < ranks; rank++)
        threads += infos[rank].threads;
    int64_t cpus = threads_are_chosen ? NQ_MIN(allocation.cpus, threads) : allocation.cpus;
    int64_t cores = allocation.are_cores ? cpus : cpus / cpus_per_core;
    if (2 * running > cores)
        return warning;
    const char *cure =
        running < threads ? "its threads have to share CPUs, so spread the ranks over all nodes, and give srun "
                            "--cpu-bind=none or mpirun --bind-to none"
                          : "ask Slurm for a task on each core (--ntasks-per-node) or for all of a node's cores in one "
                            "(--cpus-per-task), and launch all tasks; if it is meant so, say it with --threads";
    nq_error_set(&warning, 0, "this job counts on only %d of the %d cores that Slurm gave it; %s", (int)running,
                 (int)cores, cure);
    return warning;
}
