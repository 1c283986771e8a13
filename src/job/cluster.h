/* For `estimate`: how many ranks and threads of a count fit on each node of a cluster, by its cores and memory. */
#pragma once

#include "core/problem.h"

/* The nodes that a count is to run on. */
typedef struct {
    int nodes, cores; /* cores, and bytes, of each node */
    uint64_t bytes;
} nq_cluster;

typedef struct {
    int ranks_per_node, threads; /* threads of each rank */
    uint64_t node_bytes;         /* to ask for on each node */
} nq_fit;

/* As many threads as the nodes have cores and memory for. `threads` is for each rank; 0 gives each node one rank.
 * Fails with NQ_ERR_INPUT if not even one rank fits. */
nq_status nq_cluster_fit(nq_cluster cluster, const nq_problem *problem, int threads, nq_fit *fit, nq_error *err);
