/* A thread that keeps the time limit, and ends a job that cannot stop by itself: one that is stuck in a system call, on
 * a disk that does not answer or on input that never comes. */
#pragma once

#include "base/error.h"
#include "os/stop.h"

/* Makes the stop's request when its limit calls for it. If the job then goes a second without progress, it calls
 * `give_up`, which must end the process. There is one watchdog, which lasts as long as the process does, so a second
 * call does nothing. */
nq_status nq_watchdog_start(nq_stop *stop, void (*give_up)(void *context), void *context, nq_error *err);
