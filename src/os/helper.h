/* Makes a call that can block, such as a write to a file server, without holding up the main thread.
 *
 * The main thread of a rank has to keep answering messages, or the other ranks take it for dead. So it starts such a
 * call on a helper, which is a thread that lasts as long as that one call, and looks later whether it has returned:
 *
 *     if (!nq_helper_is_busy(&helper))
 *         nq_helper_start(&helper, "the disk of q22/counts", write_records, recorder);
 *
 * Where there is nothing else to do until the call returns, nq_blocking does both. Either way, the call has its context
 * to itself while it runs, so that needs no lock. */
#pragma once

#include "base/error.h"

typedef nq_status nq_blocking_call(void *context, nq_error *err);

/* Starts zeroed. It must stay in place while it is busy. */
typedef struct {
    nq_blocking_call *call;
    void *context;
    const char *waits_for;
    bool busy;
    void (*discard)(void *context);
    nq_status status;
    nq_error error;
} nq_helper;

/* `waits_for` is what the watchdog names if the call hangs (watchdog.h); with NULL it may hang for ever. If no thread
 * can be started, the caller makes the call itself. */
void nq_helper_start(nq_helper *helper, const char *waits_for, nq_blocking_call *call, void *context);

bool nq_helper_is_busy(const nq_helper *helper);

/* What its last call returned. NQ_OK while it is busy, and before its first call. */
nq_status nq_helper_result(const nq_helper *helper, nq_error *err);

/* Waits a moment for the call to return, and says whether it has. For the main thread, between rounds. */
bool nq_helper_await(const nq_helper *helper);

/* Stops waiting for the helper. `discard` gets the context at once, or else when the call returns. */
void nq_helper_abandon(nq_helper *helper, void (*discard)(void *context), void *context);

/* Makes a call that can block, and returns what it does. Rank 0 reads, plans and prints this way. */
nq_status nq_blocking(nq_blocking_call *call, void *context, nq_error *err);

/* Sets what the main thread has to do, many times a second, while it is in nq_helper_await or nq_blocking. If that is
 * nothing, as in a job of one rank, nq_blocking needs no helper. */
void nq_while_blocked(void (*call)(void *context), void *context);

/* The main thread sleeps for at most so long. It wakes when a helper's call returns, or any thread calls nq_wake. */
void nq_sleep_until_woken(double most_s);
void nq_wake(void);
