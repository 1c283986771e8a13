/* Counts the units of the split's numbering 1, so that runs of format 1 can be resumed and recounted. No new run has
 * them.
 *
 * A unit is a pattern of rows and its shifts down the board (patterns.h). Each shift is counted as one unit of the
 * plain split, with weights on its columns. A step takes several units of a stretch. Shifted by the same number of rows
 * they have the same lanes, and so make a group (plain/group.h). */
#include <stdlib.h>

#include "core/format1/patterns.h"
#include "core/join/choice.h"
#include "core/join/tuning.h"
#include "core/plain/cost.h"
#include "core/plain/group.h"

enum { BLOCK_UNITS = 32 }; /* part of the format */

/* Each step builds its tables anew, but a stop loses the step that is under way. Weights leave out most columns, so a
 * step takes about a third of this. */
static const double STEP_S = 24;

typedef struct {
    nq_counter base;
    nq_patterns patterns;
    uint64_t unit, step_units;
    const nq_stretch *stretch;
    uint16_t varying[NQ_MAX_SETS]; /* the rows of each of its units */
    nq_group_unit shifted[NQ_MAX_SETS];
    nq_group_tables tables;
} format1_counter;

static int weigh_columns(const void *context, nq_line_set columns)
{
    const format1_counter *counter = context;
    return nq_weigh_columns(counter->patterns.n, counter->stretch, columns);
}

static unsigned varying_of(const format1_counter *counter, uint64_t unit)
{
    return counter->varying[unit - counter->stretch->first_unit];
}

/* Lists those of the next units whose rows can move so far down. Returns how many. */
static size_t list_shifted(format1_counter *counter, uint64_t units, int rows)
{
    const nq_stretch *stretch = counter->stretch;
    nq_line_set fixed = nq_shifted(stretch->fixed, rows);
    size_t count = 0;
    for (uint64_t unit = counter->unit; unit < counter->unit + units; unit++) {
        nq_line_set varying = {varying_of(counter, unit), !stretch->fixed.parity};
        if (rows <= nq_unit_room(counter->patterns.n, stretch, varying.set))
            counter->shifted[count++] =
                (nq_group_unit){unit,
                                {.many = fixed.parity ? NQ_LIGHT : NQ_DARK,
                                 .rows = nq_all_lines(fixed) | nq_all_lines(nq_shifted(varying, rows)),
                                 .fixed_parity = fixed.parity}};
    }
    return count;
}

/* A shift by one row moves the queens to the other colour. An odd board allows no such thing, as its dark queens are
 * odd in number and its light ones even, so there the shifts are by two rows. */
static nq_status step(nq_counter *base, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    format1_counter *counter = (format1_counter *)base;
    int n = counter->patterns.n;
    const nq_stretch *stretch = nq_patterns_stretch(&counter->patterns, counter->unit);
    if (stretch != counter->stretch)
        nq_stretch_rows(n, counter->stretch = stretch, counter->varying);
    uint64_t units =
        NQ_MIN(NQ_MIN(max_units, counter->step_units), stretch->first_unit + stretch->units - counter->unit);
    size_t count;
    for (int rows = 0; (count = list_shifted(counter, units, rows)); rows += 1 + n % 2) {
        NQ_TRY(nq_group_build(&counter->tables, counter->shifted, count, (nq_portion){0}, err));
        for (const nq_group_unit *one = counter->shifted; one < counter->shifted + count; one++) {
            nq_u128 solutions = 0;
            NQ_TRY(nq_group_count(&counter->tables, one, &solutions, err));
            tally->count += solutions * nq_unit_weight(n, stretch, varying_of(counter, one->unit));
        }
    }
    tally->units = units;
    counter->unit += units;
    return NQ_OK;
}

static nq_status seek(nq_counter *base, const nq_start *start, nq_error *err)
{
    (void)err;
    ((format1_counter *)base)->unit = start->unit;
    return NQ_OK;
}

static nq_status open_counter(nq_counter *base, nq_error *err)
{
    format1_counter *counter = (format1_counter *)base;
    const nq_board *board = &base->problem.board;
    nq_row_sets row_sets;
    nq_row_sets_init(&row_sets, board);
    counter->step_units = (uint64_t)(STEP_S / nq_plain_unit_s(board, &row_sets)) + 1;
    nq_group_open(&counter->tables, board, &base->setup);
    counter->tables.weigh_columns = weigh_columns;
    counter->tables.context = counter;
    for (int x = 0; x < NQ_SET_WEIGHTS; x++)
        for (int y = 0; y < NQ_SET_WEIGHTS; y++)
            counter->tables.weight[x][y] = (uint8_t)nq_weigh_pattern(board->n, x, y);
    return nq_patterns_create(&counter->patterns, board->n, err);
}

static void close_counter(nq_counter *base)
{
    format1_counter *counter = (format1_counter *)base;
    nq_patterns_free(&counter->patterns);
    nq_group_close(&counter->tables);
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

const nq_method_spec nq_format1_split_method = {
    .name = "split",
    .numbering = 1,
    .self_tests = {{.n = 11, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_DENSE}, .total = 2680},
                   {.n = 10, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_PLANES}, .total = 724},
                   {.n = 12, .tuning = &(const nq_split_tuning){.join = NQ_JOIN_SPARSE}, .total = 14200}},
    .recount_ratio = nq_join_recount_ratio,
    .counter_size = sizeof(format1_counter),
    .plan = plan_units,
    .table_bytes = nq_plain_table_bytes,
    .open = open_counter,
    .close = close_counter,
    .seek = seek,
    .step = step};
