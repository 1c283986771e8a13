/* Brings other directories of a run or an audit into one, and adds that up. It counts nothing. */
#pragma once

#include "job/count.h"

typedef struct {
    const char *directory; /* which may be new */
    const char *const *others;
    size_t other_count;
} nq_merge_request;

/* All are checked before anything is copied: another problem is NQ_ERR_INPUT, and records that contradict each other
 * are NQ_ERR_CHECK. The recipient gets the run, or each of a range, with NQ_STOPPED if units are missing. */
nq_status nq_job_merge(const nq_job *job, const nq_merge_request *request, nq_recipient recipient, nq_error *err);
