/* A method cuts a problem into numbered units and counts any of them. Nothing above this header knows which.
 *
 * The master holds a plan, which numbers the units. Each compute thread holds a counter, which counts them.
 * The numbering, and what a unit's count includes, are part of the run format (docs/units.md). */
#pragma once

#include <stdatomic.h>

#include "core/problem.h"

typedef struct nq_kernel nq_kernel;

/* Where a unit is, in a form that lets a counter begin there without the plan. */
typedef struct {
    uint64_t unit;
    uint32_t edges;            /* prefix: the class of edge queens */
    uint8_t columns[NQ_MAX_N]; /* prefix: the placement */
} nq_start;

/* A stretch is a run of units that cost about the same and share their tables, if they have any.
 * Stretch i is the units [stretch_begin[i], stretch_begin[i + 1]). */
typedef struct {
    nq_problem problem;
    uint64_t units;
    uint64_t block_units; /* parts take this many units in turn */
    size_t stretches;
    uint64_t *stretch_begin;
    void *index; /* the method's own */
} nq_plan;

nq_status nq_plan_create(nq_plan *plan, const nq_problem *problem, nq_error *err);
void nq_plan_free(nq_plan *plan);
nq_start nq_plan_locate(const nq_plan *plan, uint64_t unit);
/* The stretch that holds a unit. */
size_t nq_plan_stretch(const nq_plan *plan, uint64_t unit);

/* The most memory that one counter takes, estimated from above. */
uint64_t nq_counter_bytes(const nq_problem *problem);

/* Every route gives the same counts. */
typedef enum {
    NQ_ROUTE_FAST,
    NQ_ROUTE_AUDIT, /* other code than the fast route runs: plain recursion for prefix, the other join for split */
    NQ_ROUTE_DENSE, /* split: one join for everything */
    NQ_ROUTE_SPARSE
} nq_route;

typedef struct {
    const nq_kernel *kernel;
    nq_route route;
    size_t cache_bytes;        /* this thread's share of level 2; 0 if unknown */
    unsigned largest_cell;     /* for tests: 2^k - 1, to make split treat small cells as it does overflowing ones */
    size_t longest_list;       /* for tests: to make split cut short lists into bands and trees, as it does long ones */
    const atomic_bool *cancel; /* if given and set, a step soon gives up with NQ_STOPPED */
    nq_visitor visit;          /* if given, receives every solution in order; false gives NQ_STOPPED */
    bool (*after_batch)(void *context); /* if given, is called between batches of solutions; false as for visit */
    void *context;
} nq_setup;

static inline bool nq_cancelled(const atomic_bool *cancel)
{
    return cancel && atomic_load_explicit(cancel, memory_order_relaxed);
}

typedef struct {
    uint64_t units;
    nq_u128 count;
} nq_tally;

/* Belongs to one thread. A method's own counter begins with this. */
typedef struct {
    nq_problem problem;
    nq_setup setup;
} nq_counter;

nq_status nq_counter_create(nq_counter **counter, const nq_problem *problem, const nq_setup *setup, nq_error *err);
void nq_counter_free(nq_counter *counter);

/* Moves to a unit and builds the tables of its stretch, unless it has them. Needed first, and after a failed step. */
nq_status nq_counter_seek(nq_counter *counter, const nq_start *start, nq_error *err);

/* Counts the next units and adds them to the tally: at least one and at most max_units, which must exist. It takes
 * more than one only where that is over in a fraction of a second. On failure the tally is unchanged. */
nq_status nq_counter_step(nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err);

/* Seeks, then steps over all of these units. */
nq_status nq_counter_run(nq_counter *counter, const nq_start *start, uint64_t units, nq_tally *tally, nq_error *err);

/* For timing: like a step, but it may do a random fraction of a long unit. Gives the units' worth of work done. */
nq_status nq_counter_sample(nq_counter *counter, uint64_t max_units, uint64_t *seed, double *units, nq_error *err);

/* What a method supplies. Those marked optional may be NULL. */
typedef struct {
    size_t counter_size;
    nq_status (*plan)(nq_plan *plan, nq_error *err);
    void (*locate)(const nq_plan *plan, nq_start *start);  /* optional */
    uint64_t (*table_bytes)(const nq_problem *problem);    /* optional */
    nq_status (*open)(nq_counter *counter, nq_error *err); /* optional */
    void (*close)(nq_counter *counter);                    /* optional */
    nq_status (*seek)(nq_counter *counter, const nq_start *start, nq_error *err);
    nq_status (*step)(nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err);
    bool (*sample)(nq_counter *counter, uint64_t *seed, double *units); /* optional; false if a step will do */
} nq_method_table;

extern const nq_method_table nq_prefix_method, nq_split_method, nq_rotations_method;
