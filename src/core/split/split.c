/* The counter of the split with symmetry. docs/split.md explains the method.
 *
 * A unit's count is the product of its two colours (product.h), with the symmetry weights as factors. */
#include <stdlib.h>

#include "core/join/product.h"
#include "core/join/spread.h"
#include "core/join/tuning.h"
#include "core/split/memory.h"
#include "core/split/tables.h"

enum { BLOCK_UNITS = 32 }; /* enough to pay for a stretch's tables; part of the format */

typedef struct {
    nq_counter base;
    nq_patterns patterns;
    uint64_t unit;
    nq_tables tables;
    nq_multiplier multiplier;
} split_counter;

/* Gives the larger colour its varying rows as probes, and the smaller colour what each shift of them leaves. */
static bool load_probes(split_counter *counter, nq_line_set varying, int shifts, int step)
{
    nq_tables *tables = &counter->tables;
    const nq_setup *setup = &counter->base.setup;
    nq_level_grower grow = nq_split_loops_of(setup)->grow_level;
    bool fine = nq_tables_add_shifts(tables, shifts, step, setup, &counter->multiplier.band.probes);
    for (int i = 0; fine && i < shifts; i++)
        fine = nq_quarter_load(&tables->few[i].quarter, grow, tables->n,
                               nq_complement(tables->n, nq_shifted(varying, i * step)), 0);
    return fine && nq_quarter_load(&tables->many.quarter, grow, tables->n, varying, 1);
}

static nq_status count_unit(split_counter *counter, nq_u128 *total, nq_error *err)
{
    nq_tables *tables = &counter->tables;
    const nq_stretch *stretch = tables->stretch;
    nq_line_set varying = {tables->varying[counter->unit - stretch->first_unit], !stretch->fixed.parity};
    int needed_spread = nq_needed_spread(stretch->queens, nq_spread(varying, stretch->fixed.set));
    if (tables->widest_row_spread < 0 || tables->widest_row_spread < needed_spread)
        return NQ_OK;
    int step, shifts = nq_unit_shifts(tables->n, stretch, varying.set, &step);
    if (!load_probes(counter, varying, shifts, step))
        return nq_fail_memory(err);
    nq_product product = {.unit = counter->unit,
                          .many = &tables->many,
                          .few = tables->few,
                          .few_count = shifts,
                          .factors = &tables->factors,
                          .row_spread = tables->row_spread,
                          .needed_spread = needed_spread};
    NQ_TRY(nq_multiply(&counter->multiplier, &product, total, err));
    *total *= nq_row_weight(tables->n, stretch, varying.set);
    return NQ_OK;
}

static nq_status enter_stretch(split_counter *counter, nq_error *err)
{
    const nq_setup *setup = &counter->base.setup;
    const nq_stretch *stretch = nq_patterns_stretch(&counter->patterns, counter->unit);
    if (stretch != counter->tables.stretch &&
        !nq_tables_build(&counter->tables, counter->patterns.n, stretch, setup, &counter->multiplier.band.probes))
        return nq_fail_memory(err);
    return NQ_OK;
}

static nq_status plan_units(nq_plan *plan, nq_error *err)
{
    nq_patterns patterns;
    NQ_TRY(nq_patterns_create(&patterns, plan->problem.board.n, err));
    plan->units = patterns.units;
    plan->block_units = BLOCK_UNITS;
    plan->stretches = patterns.stretch_count;
    plan->stretch_begin = calloc(plan->stretches + 1, sizeof *plan->stretch_begin);
    for (size_t i = 0; plan->stretch_begin && i < plan->stretches; i++)
        plan->stretch_begin[i + 1] = patterns.stretches[i].first_unit + patterns.stretches[i].units;
    for (size_t i = 0; i < plan->stretches; i++) /* a layer for each number of queens in the larger colour */
        if (!i || patterns.stretches[i].queens != patterns.stretches[i - 1].queens)
            plan->layer_begin[plan->layers++] = patterns.stretches[i].first_unit;
    nq_patterns_free(&patterns);
    return plan->stretch_begin ? NQ_OK : nq_fail_memory(err);
}

static nq_status open_counter(nq_counter *base, nq_error *err)
{
    split_counter *counter = (split_counter *)base;
    counter->multiplier.setup = &base->setup;
    return nq_patterns_create(&counter->patterns, base->problem.board.n, err);
}

static void close_counter(nq_counter *base)
{
    split_counter *counter = (split_counter *)base;
    nq_patterns_free(&counter->patterns);
    nq_tables_free(&counter->tables);
    nq_multiplier_free(&counter->multiplier);
}

static nq_status seek(nq_counter *base, const nq_start *start, nq_error *err)
{
    ((split_counter *)base)->unit = start->unit;
    return enter_stretch((split_counter *)base, err);
}

static nq_status step(nq_counter *base, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    (void)max_units;
    split_counter *counter = (split_counter *)base;
    NQ_TRY(enter_stretch(counter, err));
    NQ_TRY(count_unit(counter, &tally->count, err));
    tally->units = 1;
    counter->unit++;
    return NQ_OK;
}

/* A unit of the largest boards takes minutes, so a sample joins one band of each colour. */
static bool sample(nq_counter *base, nq_sampling *sampling)
{
    split_counter *counter = (split_counter *)base;
    counter->multiplier.sampling = sampling;
    bool done = step(base, 1, &(nq_tally){0}, NULL) == NQ_OK;
    counter->multiplier.sampling = NULL;
    sampling->units += done;
    return done;
}

static bool wins(const nq_board *board)
{
    return board->n >= 16;
}

extern const nq_method_spec nq_plain_split_method;

const nq_method_spec nq_split_method = {
    .name = "split",
    .summary = "by square colour",
    .without_symmetry = &nq_plain_split_method,
    .wins = wins,
    .numbering = 1,
    .self_tests = {{.n = 11, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_DENSE}, .total = 2680},
                   {.n = 12, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_SPARSE}, .total = 14200}},
    .counter_size = sizeof(split_counter),
    .plan = plan_units,
    .table_bytes = nq_split_table_bytes,
    .open = open_counter,
    .close = close_counter,
    .seek = seek,
    .step = step,
    .sample = sample};
