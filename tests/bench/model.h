/* What the simulations have in common: the costs of units, and the deliveries that are under way.
 *
 * A unit costs what a random one of the four nearest samples did, and a rank pays for tables whenever it changes
 * stretch. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "job/forecast.h"
#include "schedule/schedule.h"

extern nq_plan plan;

static inline void must(bool condition, const char *why)
{
    if (!condition) {
        fprintf(stderr, "simulation: %s\n", why);
        exit(1);
    }
}

/* Plans the split of the N that this text gives. */
void make_plan(const char *n);

/* From standard input, as `simulate sample` prints them. */
void read_costs(void);

nq_cost cost_of(uint64_t unit);
double cost_s(nq_range units);

/* The whole count. Each of so many parts builds the tables of every stretch in which it has a block. */
double one_thread_s(uint64_t parts);

typedef struct {
    double free_at_s, slowness;
    size_t stretch;
} rank_state;

/* A record on its way to the master. `round` is the caller's. */
typedef struct {
    double at_s, counting_s;
    nq_range units;
    size_t rank, round;
} delivery;

/* Gives the rank its next chunk, if it should have one, and queues the delivery. */
bool feed(nq_schedule *schedule, size_t round, rank_state *ranks, size_t rank, double now_s);

/* When the next is due, or infinity. */
double next_delivery_s(void);
delivery take_delivery(void);
