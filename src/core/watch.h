/* Runs long work so that a caller of the library can follow it and cancel it. */
#pragma once

#include "core/method.h"

/* Work that gives up with NQ_STOPPED once `cancel` is set, and counts its units on the meter. */
typedef nq_status (*nq_watched_work)(void *argument, const atomic_bool *cancel, nq_meter *meter);

/* Does the work on a thread of its own. Meanwhile the caller's thread calls the watcher, as nqueens.h promises. */
nq_status nq_watch(nq_watched_work work, void *argument, nq_watcher watcher, void *context, nq_error *err);
