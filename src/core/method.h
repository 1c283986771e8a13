/* The interface of a method, which cuts a problem into numbered units and counts any of them. methods.h has the table
 * of methods, and plan.h and counter.h the calls that use one, so that nothing above core knows which method runs.
 *
 * The master holds a plan, which numbers the units. Each compute thread holds a counter, which counts them. The
 * numbering, and what a unit's count includes, are part of the run format (docs/units.md). */
#pragma once

#include "base/cancel.h"
#include "core/kernel.h"
#include "core/problem.h"
#include "core/sink.h"

/* Where units are too few to keep all threads busy, each is cut into `count` portions, whose counts add up to its own.
 * Zero is the whole unit. */
typedef struct {
    uint32_t index, count;
} nq_portion;

/* Portions take the items of a unit's work in turn. */
static inline bool nq_portion_holds(nq_portion portion, size_t item)
{
    return !portion.count || item % portion.count == portion.index;
}

/* Where a unit is, in a form that lets a counter begin there without the plan. */
typedef struct {
    uint64_t unit;
    nq_portion portion;
    uint8_t position[40]; /* the method's own */
} nq_start;

/* A stretch is consecutive units that cost about the same and have the same tables, if they have any.
 * Stretch i is the units [stretch_begin[i], stretch_begin[i + 1]). A layer is consecutive stretches whose work is of
 * one kind.
 *
 * A cost is what some units are expected to take, before any is counted. Only a method with measured costs knows that
 * in seconds, on a reference core; in the others each unit costs 1. */
typedef struct {
    nq_problem problem;
    uint64_t units;
    uint64_t block_units;   /* parts take this many units in turn */
    uint64_t record_units;  /* no record crosses a multiple of this: a section, or a block where that costs nothing */
    uint32_t most_portions; /* that a unit is worth cutting into; 1 if the method has none */
    uint64_t stretch_units; /* for a method that cuts no stretches itself: the fewest units that one should have */
    size_t stretches;
    uint64_t *stretch_begin;
    double *cost_before; /* like stretch_begin: the cost of all earlier stretches. Each costs more than 0 */
    double cost_margin;  /* of the whole cost, as a share of it, if it is in seconds; and otherwise 0 */
    int layers;
    uint64_t layer_begin[NQ_MAX_N + 2]; /* like stretch_begin */
    void *index;                        /* the method's own */
    const atomic_bool *cancel;
} nq_plan;

/* How a counter goes about its work. Nothing here changes a count. */
typedef struct {
    const nq_kernel *kernel;
    bool recount;                 /* run other code than a count does; docs/verify.md says which */
    size_t cache_bytes;           /* this thread's share of level 2; 0 if unknown */
    const void *tuning;           /* the method's own settings, for tests; NULL for none */
    void *shared;                 /* the tables of its team (team.h); NULL to have its own */
    const atomic_bool *cancel;    /* if given and set, a seek or a step soon gives up with NQ_STOPPED */
    _Atomic uint64_t *units_done; /* if given, nq_counter_run adds to it after each step */
    nq_sink sink;                 /* if given, receives every solution in order; false gives NQ_STOPPED */
    void *context;
} nq_setup;

/* A running sum: how many units have been counted, and what they came to. */
typedef struct {
    uint64_t units;
    nq_u128 count;
} nq_tally;

/* For timing units without doing all of their work. The units take the time of the calls, plus `skipped_s`. */
typedef struct {
    uint64_t seed;
    double (*clock_s)(void);
    uint64_t units;   /* sampled so far */
    double skipped_s; /* an estimate, on that clock, of their work that was left out */
} nq_sampling;

/* Belongs to one thread. A method's own counter begins with this. */
typedef struct {
    nq_problem problem;
    nq_setup setup;
    bool owns_shared;
} nq_counter;

/* How the threads of one process share tables (team.h). */
typedef struct {
    int team_threads;    /* at most so many share them */
    uint64_t copy_bytes; /* of one copy, estimated from above */
} nq_sharing;

/* What a method can do beyond counting a whole board with symmetry. */
enum { NQ_CAN_LIST = 1, NQ_CAN_RESTRICT = 2, NQ_CAN_SKIP_SYMMETRY = 4, NQ_CAN_TAKE_DEPTH = 8 };

/* An empty board whose total is known, and which is counted in milliseconds. */
typedef struct {
    int n, depth; /* n is 0 in an unused row */
    bool no_symmetry;
    const void *tuning;
    nq_u128 total;
} nq_known_answer;

/* A row of the table of methods. methods.h describes the functions; those marked optional may be NULL. */
typedef struct nq_method_spec {
    const char *name;
    const char *summary; /* a few words for --help */
    unsigned abilities;  /* NQ_CAN_... */
    /* Optional: the row that takes this one's place in a problem without symmetry. */
    const struct nq_method_spec *without_symmetry;
    /* Optional: the same for an independent problem. Without one, a recount's code is independent already. */
    const struct nq_method_spec *independent;
    /* Whether it beats the earlier rows; NULL in the first. Runs name their method, so the answer may change. */
    bool (*wins)(const nq_board *board);
    int numbering;                                   /* the version of its units, from 1 */
    const struct nq_method_spec *earlier;            /* the row of the numbering before, which only stored runs have */
    int (*default_depth)(const nq_problem *problem); /* with NQ_CAN_TAKE_DEPTH */
    nq_known_answer self_tests[3];
    /* Optional: the CPU time of a recount divided by that of the count, roughly. Without it, the forecast of a recount
     * times some units, which must then be quick. */
    double (*recount_ratio)(int n);

    bool has_costs; /* its plan may have measured costs, and is quick to make */

    size_t counter_size;
    nq_status (*plan)(nq_plan *plan, nq_error *err);
    void (*locate)(const nq_plan *plan, nq_start *start);                               /* optional */
    int (*compare)(const nq_plan *plan, const uint8_t *columns, const nq_start *start); /* with NQ_CAN_LIST */
    uint64_t (*table_bytes)(const nq_problem *problem);                                 /* optional; not shared */
    nq_sharing (*sharing)(const nq_problem *problem);                                   /* optional */
    void *(*share)(const nq_problem *problem, int copies, uint64_t copy_bytes);         /* with sharing */
    void (*unshare)(void *shared);                                                      /* with sharing */
    nq_status (*open)(nq_counter *counter, nq_error *err);                              /* optional */
    void (*close)(nq_counter *counter);                                                 /* optional */
    nq_status (*seek)(nq_counter *counter, const nq_start *start, nq_error *err);
    nq_status (*step)(nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err);
    bool (*sample)(nq_counter *counter, nq_sampling *sampling); /* optional; false if a step will do */
} nq_method_spec;
