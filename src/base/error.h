/* How a failure travels upwards: a status, and a sentence that names the cause. */
#pragma once

#include "nqueens.h"

/* Fills err, if there is one. With a nonzero errnum, the system's text for it follows. Leaves errno as it is. */
void nq_error_set(nq_error *err, int errnum, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Each of these fills err and yields the status to return. */
#define nq_fail(err, status, ...) (nq_error_set(err, 0, __VA_ARGS__), (status))
#define nq_fail_errno(err, ...) (nq_error_set(err, errno, __VA_ARGS__), NQ_ERR_SYSTEM)
#define nq_fail_memory(err) nq_fail(err, NQ_ERR_SYSTEM, "out of memory")

/* Returns from the calling function unless the call succeeds. */
#define NQ_TRY(call)               \
    do {                           \
        nq_status tried_ = (call); \
        if (tried_ != NQ_OK)       \
            return tried_;         \
    } while (0)
