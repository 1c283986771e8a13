/* A mutex with one condition, whose timed waits ignore changes of the wall clock. */
#pragma once

#include <pthread.h>

#include "base/clock.h"

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
} nq_monitor;

static inline void nq_monitor_init(nq_monitor *monitor)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&monitor->mutex, NULL);
}

static inline void nq_monitor_destroy(nq_monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

/* The caller holds the mutex. */
static inline void nq_monitor_wait(nq_monitor *monitor, double most_s)
{
    struct timespec until = nq_timespec(nq_now_s() + most_s);
    pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &until);
}
