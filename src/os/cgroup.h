/* The limits on memory and CPU time that Slurm or a container sets through control groups, of version 1 or 2.
 *
 * A limit may be on this process's group or on any above it, and the least one holds. The kernel tells them only in
 * files: /proc/self/cgroup names the group, and /sys/fs/cgroup has its limits. hwloc reads a group's cpuset, but
 * neither of these. `root` goes before those paths, and is "" except in tests. */
#pragma once

#include <stdint.h>

/* UINT64_MAX if there is none. */
uint64_t nq_cgroup_memory_bytes(const char *root);

/* The quota of CPU time, as a number of CPUs and rounded up. INT_MAX if there is none. */
int nq_cgroup_cpus(const char *root);
