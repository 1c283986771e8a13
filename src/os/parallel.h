/* Works on many files at once, as a network file system is slow to answer each call but takes several at a time. */
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef nq_status (*nq_file_work)(size_t index, void *context, nq_error *err);

/* Calls `work` for each index below `count`, on up to 16 threads, of which the caller's is one. After a failure it
 * begins no further call, and gives the failure of the lowest index. */
nq_status nq_in_parallel(size_t count, nq_file_work work, void *context, nq_error *err);
