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

static void seat(const nq_profile *host, int ranks, nq_seats *seats)
{
    for (int first = 0, end = 0; first < ranks; first = end) {
        int total = 0;
        for (; end < ranks && host[end].cpuset == host[first].cpuset; end++) {
            seats[host[end].origin.rank].first = total;
            total += host[end].threads;
        }
        for (int i = first; i < end; i++)
            seats[host[i].origin.rank].total = total;
    }
}

static nq_status check_memory(const nq_orders *orders, uint64_t counter_bytes, const nq_profile *host, int ranks,
                              nq_error *err)
{
    uint64_t needed = 0, limit = UINT64_MAX;
    int n = orders->problem.board.n, threads = 0;
    for (int i = 0; i < ranks; i++) {
        uint64_t own = nq_rank_bytes(counter_bytes, host[i].threads, orders->beacon.format);
        if (own > host[i].process_memory_bytes)
            return nq_fail(err, NQ_ERR_SYSTEM, "N=%d needs %s of memory in rank %d on host %s, but ulimit allows %s", n,
                           nq_bytes_text((double)own).text, (int)host[i].origin.rank, host->origin.host,
                           nq_bytes_text((double)host[i].process_memory_bytes).text);
        needed += own;
        threads += host[i].threads;
        limit = NQ_MIN(limit, host[i].host_memory_bytes);
    }
    if (needed > limit)
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "N=%d needs %s of memory on host %s, %s for each of %d threads, but the job may use %s there; "
                       "ask for more memory, or start fewer ranks or threads on each host",
                       n, nq_bytes_text((double)needed).text, host->origin.host,
                       nq_bytes_text((double)needed / threads).text, threads, nq_bytes_text((double)limit).text);
    return NQ_OK;
}

nq_status nq_hosts_arrange(const nq_orders *orders, const nq_profile *profiles, int ranks, nq_seats *seats,
                           nq_error *err)
{
    nq_profile *sorted = malloc(ranks * sizeof *sorted);
    if (!sorted)
        return nq_fail_memory(err);
    qsort(memcpy(sorted, profiles, ranks * sizeof *sorted), ranks, sizeof *sorted, by_host_and_cpuset);
    uint64_t counter_bytes = nq_counter_bytes(&orders->problem);
    nq_status status = NQ_OK;
    for (int first = 0, end = 0; status == NQ_OK && first < ranks; first = end) {
        while (end < ranks && !strcmp(sorted[end].origin.host, sorted[first].origin.host))
            end++;
        seat(sorted + first, end - first, seats);
        status = check_memory(orders, counter_bytes, sorted + first, end - first, err);
    }
    free(sorted);
    return status;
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
