#include "job/cluster.h"

#include "base/text.h"
#include "core/team.h"
#include "os/memory_limit.h"

/* Beyond nq_rank_bytes: rank 0's records and a launcher's daemon, and the buffers of an MPI on a fast network. */
static const uint64_t NODE_SPARE_BYTES = 256 << 20, RANK_SPARE_BYTES = 64 << 20;

/* Slurm keeps some of a node's memory for the system. */
static const double USABLE_SHARE = 0.95;

static uint64_t node_bytes(nq_needs needs, int ranks, int threads)
{
    return NODE_SPARE_BYTES +
           ranks * (nq_rank_bytes(nq_threads_bytes(needs, threads), threads, false) + RANK_SPARE_BYTES);
}

nq_status nq_cluster_fit(nq_cluster cluster, const nq_problem *problem, int threads, nq_fit *fit, nq_error *err)
{
    if (threads > cluster.cores)
        return nq_fail(err, NQ_ERR_INPUT, "--threads %d is more than a node's %d cores", threads, cluster.cores);
    nq_needs needs = nq_needs_of(problem);
    uint64_t usable = (uint64_t)(USABLE_SHARE * (double)cluster.bytes);
    *fit = threads ? (nq_fit){cluster.cores / threads, threads, 0} : (nq_fit){1, cluster.cores, 0};
    int *fewer = threads ? &fit->ranks_per_node : &fit->threads;
    while ((fit->node_bytes = node_bytes(needs, fit->ranks_per_node, fit->threads)) > usable && *fewer > 1)
        --*fewer;
    if (fit->node_bytes > usable)
        return nq_fail(err, NQ_ERR_INPUT,
                       "N=%d needs nodes with %s of memory for one rank of %d thread%s, but --memory-per-node gives %s",
                       problem->board.n, nq_bytes_text((double)fit->node_bytes / USABLE_SHARE).text, fit->threads,
                       nq_plural(fit->threads), nq_bytes_text((double)cluster.bytes).text);
    return NQ_OK;
}
