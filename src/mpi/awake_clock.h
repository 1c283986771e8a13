/* The clock by which ranks time each other's silence. It stands still while this process does, so that a job which
 * Slurm suspends, or a laptop that sleeps, finds nobody silent when it goes on. */
#pragma once

#include <math.h>

#include "os/clock.h"

/* Starts zeroed. */
typedef struct {
    double seen_s, awake_s;
} nq_awake_clock;

/* Must be read several times a second. */
static inline double nq_awake_s(nq_awake_clock *clock)
{
    double now_s = nq_now_s();
    clock->awake_s += clock->seen_s > 0 ? fmin(now_s - clock->seen_s, 0.5) : 0;
    clock->seen_s = now_s;
    return clock->awake_s;
}

/* How long to sleep before looking for a message again: as long as nothing has happened, within limits. */
static inline double nq_pause_s(double quiet_s, double most_s)
{
    return fmin(fmax(quiet_s, 1e-4), most_s);
}
