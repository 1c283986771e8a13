/* The plain split: the plan and the counter of method split without symmetry, on any board (docs/plain-split.md).
 *
 * Laying lanes out is dear, so units should share them. Two consecutive units seldom can, as they differ in rows of
 * both parities. But a few hundred of them differ only in their first ten rows or so, which leaves a few dozen
 * different sets of lanes. So a step takes many units, and sorts them into groups that have the same lanes
 * (group.h). */
#include <stdlib.h>

#include "core/join/choice.h"
#include "core/join/tuning.h"
#include "core/plain/cost.h"
#include "core/plain/group.h"
#include "core/plain/row_sets.h"

enum {
    STEP_UNITS = 2048,       /* at most. Their groups have about 20 units */
    WELL_SHARED_UNITS = 512, /* in a step; see roles.h */
    BLOCKS = 1024,           /* parts take blocks in turn, so there are this many if there can be, */
    BLOCK_UNITS = 512        /* and more rather than longer ones. Both numbers are part of the format */
};

/* A stop loses the step that is under way. A portion has to pay for a message and for listing its probes. */
static const double STEP_S = 4, PORTION_S = 0.001;

typedef struct {
    nq_counter base;
    nq_row_sets row_sets;
    uint64_t step_units;
    nq_start next;
    nq_group_unit sorted[STEP_UNITS];
    nq_group_tables tables;

    /* The group that is being sampled, which has no units until the first sample after a seek. */
    size_t sampled_first, sampled_count, samples;
    double tables_s;
} plain_counter;

static int by_lanes_and_unit(const void *a, const void *b)
{
    const nq_group_unit *x = a, *y = b;
    int order = NQ_COMPARE(nq_roles_lanes(x->roles), nq_roles_lanes(y->roles));
    return order ? order : NQ_COMPARE(x->unit, y->unit);
}

/* Lists so many units in counter->sorted, group after group. */
static void sort_units(plain_counter *counter, uint64_t first, size_t count)
{
    for (uint64_t unit = first; unit < first + count; unit++)
        counter->sorted[unit - first] =
            (nq_group_unit){unit, nq_roles_for(&counter->base.problem.board, nq_row_sets_at(&counter->row_sets, unit),
                                               count >= WELL_SHARED_UNITS)};
    qsort(counter->sorted, count, sizeof *counter->sorted, by_lanes_and_unit);
}

/* How many of these units, from the first on, are in one group. */
static size_t group_size(const nq_group_unit *sorted, size_t count)
{
    size_t size = 1;
    while (size < count && nq_roles_lanes(sorted[size].roles) == nq_roles_lanes(sorted->roles))
        size++;
    return size;
}

static nq_status step(nq_counter *base, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    plain_counter *counter = (plain_counter *)base;
    size_t count = NQ_MIN(max_units, counter->step_units);
    sort_units(counter, counter->next.unit, count);
    for (size_t first = 0, size; first < count; first += size) {
        const nq_group_unit *group = counter->sorted + first;
        size = group_size(group, count - first);
        NQ_TRY(nq_group_build(&counter->tables, group, size, counter->next.portion, err));
        for (size_t i = 0; i < size; i++)
            NQ_TRY(nq_group_count(&counter->tables, &group[i], &tally->count, err));
    }
    tally->units = count;
    counter->next.unit += count;
    return NQ_OK;
}

/* Builds the group that the next unit would be in, in a step of full length. None of that is a sample's own time. */
static nq_status begin_sampling(plain_counter *counter, nq_sampling *sampling)
{
    double began_s = sampling->clock_s();
    uint64_t unit = counter->next.unit, step_begin = unit - unit % counter->step_units;
    size_t count = NQ_MIN(counter->row_sets.count - step_begin, counter->step_units), own = 0, first = 0, size;
    sort_units(counter, step_begin, count);
    while (counter->sorted[own].unit != unit)
        own++;
    while (first + (size = group_size(counter->sorted + first, count - first)) <= own)
        first += size;
    double sorted_s = sampling->clock_s();
    NQ_TRY(nq_group_build(&counter->tables, counter->sorted + first, size, (nq_portion){0}, NULL));
    counter->tables_s = sampling->clock_s() - sorted_s;
    counter->sampled_first = first;
    counter->sampled_count = size;
    counter->samples = own - first;
    sampling->skipped_s -= sorted_s + counter->tables_s - began_s;
    return NQ_OK;
}

/* Takes the units of one group in turn. Each joins one band of each colour, and bears its share of the tables. */
static bool sample(nq_counter *base, nq_sampling *sampling)
{
    plain_counter *counter = (plain_counter *)base;
    if (!counter->sampled_count && begin_sampling(counter, sampling) != NQ_OK)
        return false;
    const nq_group_unit *one = &counter->sorted[counter->sampled_first + counter->samples++ % counter->sampled_count];
    counter->tables.joiner.sampling = sampling;
    bool done = nq_group_count(&counter->tables, one, &(nq_u128){0}, NULL) == NQ_OK;
    counter->tables.joiner.sampling = NULL;
    sampling->skipped_s += counter->tables_s / (double)counter->sampled_count;
    sampling->units += done;
    if (!done)
        counter->sampled_count = 0; /* the caller now takes a step, which builds other tables */
    return done;
}

static nq_status seek(nq_counter *base, const nq_start *start, nq_error *err)
{
    (void)err;
    plain_counter *counter = (plain_counter *)base;
    counter->next = *start;
    counter->sampled_count = 0;
    return NQ_OK;
}

static nq_status open_counter(nq_counter *base, nq_error *err)
{
    (void)err;
    plain_counter *counter = (plain_counter *)base;
    nq_row_sets_init(&counter->row_sets, &base->problem.board);
    double units = STEP_S / nq_plain_unit_s(&base->problem.board, &counter->row_sets);
    counter->step_units = (uint64_t)NQ_MIN(units + 1, STEP_UNITS);
    nq_group_open(&counter->tables, &base->problem.board, &base->setup);
    return NQ_OK;
}

static void close_counter(nq_counter *base)
{
    nq_group_close(&((plain_counter *)base)->tables);
}

static nq_status plan_units(nq_plan *plan, nq_error *err)
{
    (void)err;
    nq_row_sets row_sets;
    nq_row_sets_init(&row_sets, &plan->problem.board);
    plan->units = row_sets.count;
    plan->block_units = NQ_MIN(plan->units / BLOCKS + 1, BLOCK_UNITS);
    plan->stretch_units = STEP_UNITS;
    plan->most_portions = (uint32_t)(nq_plain_unit_s(&plan->problem.board, &row_sets) / PORTION_S) + 1;
    return NQ_OK;
}

const nq_method_spec nq_plain_split_method = {
    .name = "split",
    .abilities = NQ_CAN_RESTRICT | NQ_CAN_SKIP_SYMMETRY,
    .wins = nq_plain_wins,
    .numbering = 1,
    .self_tests =
        {{.n = 9, .no_symmetry = true, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_DENSE}, .total = 352},
         {.n = 10, .no_symmetry = true, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_PLANES}, .total = 724},
         {.n = 10, .no_symmetry = true, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_SPARSE}, .total = 724}},
    .recount_ratio = nq_join_recount_ratio,
    .counter_size = sizeof(plain_counter),
    .plan = plan_units,
    .table_bytes = nq_plain_table_bytes,
    .open = open_counter,
    .close = close_counter,
    .seek = seek,
    .step = step,
    .sample = sample};
