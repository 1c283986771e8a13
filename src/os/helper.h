/* Lets a thread that must stay responsive have blocking work done elsewhere, and wakes it when there is news. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "base/monitor.h"

/* One thread sleeps on a bell, and any may ring it. A ring while nobody sleeps ends the next sleep at once. */
typedef struct {
    nq_monitor monitor;
    bool rung;
} nq_bell;

void nq_bell_init(nq_bell *bell);
void nq_bell_ring(nq_bell *bell);
void nq_bell_wait(nq_bell *bell, double most_s);

/* A call on a thread of its own. Nobody waits for that thread, so the errand and its bell must never be freed. */
typedef struct {
    void (*work)(void);
    nq_bell *bell;
    atomic_bool under_way; /* once this is false, all that the work wrote can be read */
} nq_errand;

/* Rings the bell when the work is done. If no thread can be started, it does the work itself. */
void nq_errand_start(nq_errand *errand, void (*work)(void), nq_bell *bell);
