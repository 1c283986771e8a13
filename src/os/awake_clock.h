/* The clock that times the silence of a rank or a disk. It stands still while this process does, so that a job which
 * Slurm suspends, or a laptop that sleeps, finds nobody silent when it goes on. */
#pragma once

#include <math.h>

#include "base/clock.h"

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
