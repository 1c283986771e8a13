/* The thread that ends a job which cannot stop by itself. Each rank has one. It does three things:
 *
 * - When the time limit is near, it asks the job to stop (stop.h).
 * - If a job that was asked to stop makes no progress for a second, it ends the job with NQ_STOPPED.
 * - If a call to a disk or for input hangs for `hang_limit_s`, it ends the job with NQ_ERR_SYSTEM.
 *
 * Ending a job like that is as safe for a run as a kill. So no other code needs a way out of a call that hangs. */
#pragma once

#include <time.h>

#include "base/error.h"
#include "os/stop.h"

typedef struct {
    nq_stop *stop;
    double hang_limit_s;
    /* Says why, and ends the process. */
    void (*end_job)(void *context, nq_status status, const char *why);
    void *context;
} nq_watchdog_config;

/* Call it once. The thread lasts as long as the process does. */
nq_status nq_watchdog_start(nq_watchdog_config config, nq_error *err);

/* A call that the watchdog is timing. The fields are its own. */
typedef struct nq_timed_call {
    struct nq_timed_call *next;
    const char *waits_for;
    clockid_t cpu_clock;
    double cpu_s, hung_s;
} nq_timed_call;

/* Any thread puts these around work that can hang. `waits_for` goes into the message, as in "the disk of its shard has
 * not answered"; NULL times nothing. Work that is only long, such as planning, is not taken to hang. */
void nq_watchdog_begin_call(nq_timed_call *call, const char *waits_for);
void nq_watchdog_end_call(nq_timed_call *call);
