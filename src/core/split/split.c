/* The method split, with symmetry: its plan and its counter. docs/split.md explains the idea. families.h numbers the
 * units, table_cache.h keeps their tables, and unit.h counts one with the joins of core/join. */
#include <stdlib.h>

#include "core/join/choice.h"
#include "core/join/tuning.h"
#include "core/split/cost.h"
#include "core/split/memory.h"
#include "core/split/table_cache.h"
#include "core/split/unit.h"

enum { BLOCK_UNITS = 32 }; /* enough to pay for a family's tables; part of the format */

typedef struct {
    nq_counter base;
    nq_unit_work work;
    nq_families families;
    uint64_t unit;
    nq_cache_entry *entry; /* that it holds, from a seek to the last of the units that it was asked for */
} split_counter;

static void release_entry(split_counter *counter)
{
    if (counter->entry)
        nq_table_cache_release(counter->base.setup.shared, counter->entry);
    counter->entry = NULL;
}

static const nq_family *family_of(const split_counter *counter)
{
    return &counter->families.items[nq_families_find(&counter->families, counter->unit)];
}

static nq_status acquire_entry(split_counter *counter, nq_error *err)
{
    const nq_family *family = family_of(counter);
    if (counter->entry && counter->entry->first_unit == family->first_unit)
        return NQ_OK;
    release_entry(counter);
    counter->entry = nq_table_cache_acquire(counter->base.setup.shared, &counter->families.keys, family,
                                            &counter->work.joiner, &counter->work.many_quarter);
    return counter->entry ? NQ_OK : nq_fail_memory(err);
}

/* A stretch for each family, and a layer for each number of queens. */
static nq_status plan_families(nq_plan *plan, const nq_families *families, nq_error *err)
{
    plan->stretch_begin = calloc(families->count + 1, sizeof *plan->stretch_begin);
    if (!plan->stretch_begin)
        return nq_fail_memory(err);
    plan->units = families->units;
    plan->block_units = plan->record_units = BLOCK_UNITS;
    for (; plan->stretches < families->count; plan->stretches++) {
        const nq_family *family = &families->items[plan->stretches];
        plan->stretch_begin[plan->stretches + 1] = family->first_unit + family->units;
        if (!plan->stretches || family->queens != family[-1].queens)
            plan->layer_begin[plan->layers++] = family->first_unit;
    }
    return nq_split_costs(plan, families, err);
}

static nq_status plan_units(nq_plan *plan, nq_error *err)
{
    nq_families *families = calloc(1, sizeof *families);
    if (!families)
        return nq_fail_memory(err);
    nq_status status = nq_families_create(families, plan->problem.board.n, err);
    if (status == NQ_OK)
        status = plan_families(plan, families, err);
    nq_families_free(families);
    free(families);
    return status;
}

static void *create_cache(const nq_problem *problem, int copies, uint64_t copy_bytes)
{
    return nq_table_cache_create(problem->board.n, copies, copy_bytes);
}

static void free_cache(void *shared)
{
    nq_table_cache_free(shared);
}

static nq_status open_counter(nq_counter *base, nq_error *err)
{
    split_counter *counter = (split_counter *)base;
    int n = base->problem.board.n;
    nq_joiner_open(&counter->work.joiner, &base->setup, n, nq_spare_bytes(n));
    counter->work.many_quarter.cancel = counter->work.few_quarter.cancel = base->setup.cancel;
    return nq_families_create(&counter->families, n, err);
}

static void close_counter(nq_counter *base)
{
    split_counter *counter = (split_counter *)base;
    release_entry(counter);
    nq_families_free(&counter->families);
    nq_quarter_free(&counter->work.many_quarter);
    nq_quarter_free(&counter->work.few_quarter);
    nq_joiner_close(&counter->work.joiner);
}

static nq_status seek(nq_counter *base, const nq_start *start, nq_error *err)
{
    ((split_counter *)base)->unit = start->unit;
    return acquire_entry((split_counter *)base, err);
}

static nq_status step(nq_counter *base, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    split_counter *counter = (split_counter *)base;
    NQ_TRY(acquire_entry(counter, err));
    const nq_family *family = family_of(counter);
    const nq_tables *tables = &counter->entry->tables;
    nq_status status = nq_unit_count(&counter->work, &counter->families.keys, family, tables,
                                     tables->varying[counter->unit - family->first_unit], &tally->count, err);
    tally->units = 1;
    counter->unit += status == NQ_OK;
    if (max_units == 1 || status != NQ_OK)
        release_entry(counter);
    return status;
}

/* A unit of the largest boards takes minutes, so a sample joins one band of each panel. */
static bool sample(nq_counter *base, nq_sampling *sampling)
{
    split_counter *counter = (split_counter *)base;
    counter->work.joiner.sampling = sampling;
    bool done = step(base, 1, &(nq_tally){0}, NULL) == NQ_OK;
    counter->work.joiner.sampling = NULL;
    sampling->units += done;
    return done;
}

static bool wins(const nq_board *board)
{
    return board->n >= 16;
}

extern const nq_method_spec nq_plain_split_method, nq_format1_split_method, nq_independent_split_method;

const nq_method_spec nq_split_method = {
    .name = "split",
    .summary = "by square colour",
    .without_symmetry = &nq_plain_split_method,
    .independent = &nq_independent_split_method,
    .wins = wins,
    .numbering = 2,
    .earlier = &nq_format1_split_method,
    .self_tests = {{.n = 11, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_DENSE}, .total = 2680},
                   {.n = 10, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_PLANES}, .total = 724},
                   {.n = 12, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_SPARSE}, .total = 14200}},
    .recount_ratio = nq_join_recount_ratio,
    .has_costs = true,
    .counter_size = sizeof(split_counter),
    .plan = plan_units,
    .table_bytes = nq_split_thread_bytes,
    .sharing = nq_split_sharing,
    .share = create_cache,
    .unshare = free_cache,
    .open = open_counter,
    .close = close_counter,
    .seek = seek,
    .step = step,
    .sample = sample};
