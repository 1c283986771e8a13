/* The limits of this process's control group and of those above it, in version 1 or 2. `root` is "" except in tests. */
#pragma once

#include <stdint.h>

/* UINT64_MAX if there is none. */
uint64_t nq_cgroup_memory_bytes(const char *root);

/* The quota of CPU time, as a number of CPUs and rounded up. INT_MAX if there is none. */
int nq_cgroup_cpus(const char *root);
