/* What the simulations have in common: the costs of units, and the deliveries that are under way.
 *
 * A unit costs what a random one of the four nearest samples did, and a team pays for tables whenever it changes
 * stretch. They take as long as they took one thread, and the team's other threads wait for them. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "job/forecast.h"
#include "schedule/schedule.h"

extern nq_plan plan;
extern nq_times *costs; /* of so many samples, evenly spread */
extern size_t samples;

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

nq_times cost_of(uint64_t unit);
double cost_s(nq_range units);

/* The whole count. Each of so many parts builds the tables of every stretch in which it has a block. */
double one_thread_s(uint64_t parts);

/* A team's copy of the tables of one stretch. */
typedef struct {
    size_t stretch;
    double built_at_s, held_until_s;
} table_copy;

typedef struct {
    double free_at_s, slowness;
    table_copy *copies; /* its team's, which are the `own_copies` of the first thread */
    int copy_count;
    table_copy own_copies[2];
} thread_state;

/* Sets up the threads of so many ranks as the real program does, idle and at full speed, and tells the schedule of
 * their teams. */
void start_threads(nq_schedule *schedule, thread_state *threads, size_t ranks, int threads_each);

/* A record on its way to the master. `round` is the caller's. */
typedef struct {
    double at_s, counting_s, tables_s;
    nq_range units;
    size_t thread, round;
} delivery;

/* Gives the thread its next chunk, if it should have one, and queues the delivery. */
bool feed(nq_schedule *schedule, size_t round, thread_state *threads, size_t thread, double now_s);

/* When the next is due, or infinity. */
double next_delivery_s(void);
delivery take_delivery(void);
