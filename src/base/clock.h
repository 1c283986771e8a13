/* Clocks, in seconds. */
#pragma once

#include <time.h>

/* The clock of a thread that has ended reads 0. */
static inline double nq_read_clock_s(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* For intervals: never steps back. */
static inline double nq_now_s(void)
{
    return nq_read_clock_s(CLOCK_MONOTONIC);
}

static inline double nq_unix_time_s(void)
{
    return nq_read_clock_s(CLOCK_REALTIME);
}

static inline double nq_thread_cpu_s(void)
{
    return nq_read_clock_s(CLOCK_THREAD_CPUTIME_ID);
}

static inline double nq_process_cpu_s(void)
{
    return nq_read_clock_s(CLOCK_PROCESS_CPUTIME_ID);
}

static inline struct timespec nq_timespec(double seconds)
{
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

/* A signal ends it early. */
static inline void nq_sleep(double seconds)
{
    struct timespec pause = nq_timespec(seconds);
    nanosleep(&pause, NULL);
}
