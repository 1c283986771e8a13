#include "mpi/hosts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "os/launch.h"
#include "os/memory_limit.h"

static int by_host_and_cpuset(const void *a, const void *b)
{
    const nq_profile *x = a, *y = b;
    int order = strcmp(x->origin.host, y->origin.host);
    return order                    ? order
           : x->cpuset != y->cpuset ? NQ_COMPARE(x->cpuset, y->cpuset)
                                    : NQ_COMPARE(x->origin.rank, y->origin.rank);
}

static void seat(const nq_profile *host, int ranks, nq_allotment *allotments)
{
    for (int first = 0, end = 0; first < ranks; first = end) {
        int total = 0;
        for (; end < ranks && host[end].cpuset == host[first].cpuset; end++) {
            allotments[host[end].origin.rank].seats.first = total;
            total += host[end].threads;
        }
        for (int i = first; i < end; i++)
            allotments[host[i].origin.rank].seats.total = total;
    }
}

/* The part of its shared tables that a rank can do without, at the price of speed. */
static uint64_t spared_bytes(nq_needs needs, const nq_profile *profile)
{
    return nq_shared_bytes(needs, profile->threads) / 2;
}

static uint64_t least_bytes(const nq_orders *orders, nq_needs needs, const nq_profile *profile)
{
    return nq_rank_bytes(nq_threads_bytes(needs, profile->threads), profile->threads, orders->beacon.format) -
           spared_bytes(needs, profile);
}

/* Each rank gets the least that it needs, and the same share as the others of what it could do without. */
static nq_status share_memory(const nq_orders *orders, nq_needs needs, const nq_profile *host, int ranks,
                              nq_allotment *allotments, nq_error *err)
{
    uint64_t needed = 0, spared = 0, limit = UINT64_MAX;
    int n = orders->problem.board.n, threads = 0;
    for (const nq_profile *p = host; p < host + ranks; p++) {
        uint64_t own = least_bytes(orders, needs, p);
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
    for (const nq_profile *p = host; p < host + ranks; p++) {
        uint64_t more = spared_bytes(needs, p);
        /* Half, as ulimit also counts addresses that are reserved and never used. */
        uint64_t room = (p->process_memory_bytes - least_bytes(orders, needs, p)) / 2;
        if (limit - needed < spared)
            more = (uint64_t)((nq_u128)more * (limit - needed) / spared);
        allotments[p->origin.rank].shared_bytes =
            nq_shared_bytes(needs, p->threads) - spared_bytes(needs, p) + NQ_MIN(more, room);
    }
    return NQ_OK;
}

nq_status nq_hosts_arrange(const nq_orders *orders, nq_needs needs, const nq_profile *profiles, int ranks,
                           nq_allotment *allotments, nq_error *err)
{
    nq_profile *sorted = malloc(ranks * sizeof *sorted);
    if (!sorted)
        return nq_fail_memory(err);
    qsort(memcpy(sorted, profiles, ranks * sizeof *sorted), ranks, sizeof *sorted, by_host_and_cpuset);
    nq_status status = NQ_OK;
    for (int first = 0, end = 0; status == NQ_OK && first < ranks; first = end) {
        while (end < ranks && !strcmp(sorted[end].origin.host, sorted[first].origin.host))
            end++;
        seat(sorted + first, end - first, allotments);
        status = share_memory(orders, needs, sorted + first, end - first, allotments, err);
    }
    free(sorted);
    return status;
}

void nq_hosts_warn_of_shortage(nq_needs needs, const nq_profile *profiles, const nq_allotment *allotments, int ranks,
                               const nq_listener *listener)
{
    for (int rank = 0; rank < ranks; rank++) {
        uint64_t wanted = nq_shared_bytes(needs, profiles[rank].threads);
        if (allotments[rank].shared_bytes < wanted) {
            nq_warn(listener,
                    "rank %d on host %s has %s of memory for tables that can take %s, which may slow it; ask for more "
                    "memory, or start fewer ranks on each host",
                    rank, profiles[rank].origin.host, nq_bytes_text((double)allotments[rank].shared_bytes).text,
                    nq_bytes_text((double)wanted).text);
            return;
        }
    }
}

static nq_phrase cure_for_crowding(const nq_profile *profile)
{
    nq_launch launch = nq_launch_detect();
    nq_phrase cure = {""};
    if (profile->by_quota)
        snprintf(cure.text, sizeof cure.text, "raise the CPU quota of its control group, or ");
    else if (launch.by_srun)
        snprintf(cure.text, sizeof cure.text, "give srun --cpus-per-task=%d, or ", profile->threads);
    else if (launch.by_mpi)
        snprintf(cure.text, sizeof cure.text, "give mpirun --bind-to none, or ");
    return cure;
}

bool nq_hosts_warn_of_crowding(const nq_profile *profiles, int ranks, const nq_listener *listener)
{
    for (const nq_profile *p = profiles; p < profiles + ranks; p++)
        if (p->threads > p->cpus) {
            nq_warn(listener, "rank %d on host %s has %d threads, but may use only %d CPU%s; %suse --threads %d",
                    (int)p->origin.rank, p->origin.host, p->threads, p->cpus, nq_plural(p->cpus),
                    cure_for_crowding(p).text, p->cpus);
            return true;
        }
    return false;
}
