/* How much memory a rank needs, and how much it may have. */
#pragma once

#include "base/numbers.h"

/* An estimate from above, given what its threads take together (nq_threads_bytes). */
uint64_t nq_rank_bytes(uint64_t threads_bytes, int threads, bool shards);

/* What all of the job's ranks on this host may use together: the least of the machine's memory and the limits of
 * this process's control group and those above it. `root` is "" except in tests. */
uint64_t nq_host_memory_limit(const char *root);

/* What this process may use by itself (ulimit -v and -d), or UINT64_MAX. */
uint64_t nq_process_memory_limit(void);

/* glibc reserves 8 MB for each thread's stack and 64 MB for its malloc arena. They stay unused, but count against
 * `ulimit -v`. Under such a limit, this makes stacks smaller and allows an arena for every 4 GB. Call it before any
 * thread starts. */
void nq_spare_address_space(void);
