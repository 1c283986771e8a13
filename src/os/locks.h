/* Locks on whole files, by fcntl. A lock ends with its process, or when that closes any descriptor of the file. */
#pragma once

#include "base/cancel.h"
#include "base/error.h"

typedef enum { NQ_LOCK_TAKEN, NQ_LOCK_BUSY, NQ_LOCK_UNSUPPORTED } nq_lock_state;

typedef struct {
    int fd;
    const char *path; /* for messages */
    bool shared;
    double timeout_s; /* how long to wait for another process to let go */
    const atomic_bool *cancel;
} nq_lock_request;

/* Gives NQ_STOPPED if it is cancelled while it waits. */
nq_status nq_lock_take(nq_lock_request request, nq_lock_state *state, nq_error *err);
