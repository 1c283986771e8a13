/* The CPUs that this process may use, from hwloc. The only file that calls it. */
#pragma once

#include "base/numbers.h"

enum { NQ_CPU_CHARS = 64 };

typedef struct {
    int cores, cpus;    /* cores and hardware threads; each is at most the quota */
    int cpus_per_core;  /* on this machine, whether or not they are allowed */
    int quota_cpus;     /* what a control group allows, or INT_MAX */
    uint32_t cpuset;    /* a checksum: equal for ranks that share their CPUs */
    size_t cache_bytes; /* a core's share of level 2; 0 if unknown */
    char cpu[NQ_CPU_CHARS];
} nq_topology;

/* Read once; the first call must be on a thread that is not pinned, and no other may overlap it. If hwloc cannot read
 * the machine, one unnamed core. */
const nq_topology *nq_topology_get(void);

/* The job runs `total` threads on this rank's host and cpuset. This rank's are numbers first, first + 1, and so on. */
typedef struct {
    int first, total;
} nq_pinning;

/* Pins the calling thread to its own core, or hardware thread, but only if the job's threads fill the cpuset exactly:
 * otherwise another job may have the rest. Tables that the thread then touches first lie on its NUMA node. */
void nq_topology_pin(nq_pinning pinning, int thread);
