/* The split method's counter. docs/split.md explains the method.
 *
 * A unit's count is the sum, over column patterns, of one colour's placements times the other's times the symmetry
 * weight. The colour with fewer queens goes first and fills a matrix. The other is joined band by band against it. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/split/memory.h"
#include "core/split/spread.h"
#include "core/split/tables.h"
#include "core/split/tuning.h"

enum {
    BLOCK_UNITS = 32, /* enough to pay for a stretch's tables; part of the format */
    DEFAULT_CACHE_BYTES = 512 << 10,
    MOST_BAND_CELLS = 1 << 22,
    BAND_PROBES = 1 << 19, /* a band ends with the row that reaches so many */
    MOST_PASSES = 1024
};
_Static_assert(MOST_BAND_CELLS <= UINT32_MAX / NQ_SLICE_LANES, "a place of the sparse join must fit 32 bits");

/* One of `count` passes over a colour's probes. It takes every count-th of them, in the order of listing. */
typedef struct {
    unsigned index, count;
    uint64_t listed;
} probe_pass;

typedef struct {
    nq_counter base;
    const nq_split_loops *loops;
    size_t band_probes;
    nq_patterns patterns;
    uint64_t unit;
    nq_tables tables;
    probe_pass few_pass, many_pass;
    nq_sampling *sampling; /* NULL unless a unit is being sampled */
    nq_band band;
    nq_buffer cells, band_weights, band_cells;
} split_counter;

/* A band's cells should stay in the level 2 cache. The sparse join visits them at random, so it takes less of it,
 * unless its hits are so rare that filling tables costs more. */
static size_t band_rows(const split_counter *counter, const nq_colour *colour)
{
    size_t cache_bytes = counter->base.setup.cache_bytes ? counter->base.setup.cache_bytes : DEFAULT_CACHE_BYTES;
    size_t cells = (colour->sparse && colour->quarter.queens < 8 ? cache_bytes / 4 : cache_bytes) / sizeof(uint16_t);
    size_t rows = NQ_MIN(cells, MOST_BAND_CELLS) / nq_matrix_width(colour) / NQ_TILE * NQ_TILE;
    return NQ_MIN(NQ_MAX(rows, NQ_TILE), NQ_MAX_BAND_ROWS);
}

static void keep_pass(nq_placements *probes, size_t begin, probe_pass *pass)
{
    size_t end = probes->size;
    probes->size = begin;
    for (size_t i = begin; i < end; i++)
        if (pass->listed++ % pass->count == pass->index) {
            probes->footprint[probes->size] = probes->footprint[i];
            probes->code[probes->size] = probes->code[i];
            probes->tag[probes->size++] = probes->tag[i];
        }
}

/* Appends the probes of one row of the colour's matrix to the band. */
static bool list_row(split_counter *counter, const nq_colour *colour, size_t row, int rows_spread)
{
    const nq_tables *tables = &counter->tables;
    bool many = colour == &tables->many;
    if (many && !nq_spreads_suffice(tables->stretch->queens, rows_spread, tables->row_spread[row]))
        return true;
    nq_placements *probes = &counter->band.probes;
    probe_pass *pass = many ? &counter->many_pass : &counter->few_pass;
    unsigned columns =
        nq_complement(tables->n, (nq_line_set){(many ? tables->few : &tables->many)->sets[row], many}).set;
    uint32_t footprint = (uint32_t)(row - counter->band.first) << NQ_FOOTPRINT_BITS;
    size_t begin = probes->size;
    if (!counter->loops->list_placements(&colour->quarter, columns, footprint, 0, probes))
        return false;
    if (pass->count > 1)
        keep_pass(probes, begin, pass);
    return true;
}

static size_t matrix_rows(const nq_tables *tables, const nq_colour *colour)
{
    return (colour == &tables->many ? tables->few : &tables->many)->set_count;
}

/* Lists the colour's next band, from row *next of its matrix on. It has no probes if there is nothing to join. */
static nq_status list_band(split_counter *counter, const nq_colour *colour, size_t *next, int rows_spread,
                           nq_error *err)
{
    const nq_setup *setup = &counter->base.setup;
    if (nq_cancelled(setup->cancel))
        return NQ_STOPPED;
    nq_band *band = &counter->band;
    size_t begin = *next, window = band_rows(counter, colour), enough = counter->band_probes;
    size_t end = NQ_MIN(nq_round_up(begin + 1, window), matrix_rows(&counter->tables, colour));
    band->first = begin - begin % NQ_TILE;
    band->probes.size = band->rows = 0;
    for (size_t row = band->first; row < end || row % NQ_TILE; row++, band->rows++) {
        if (row >= begin && row < end) {
            if (!list_row(counter, colour, row, rows_spread))
                return nq_fail_memory(err);
            end = band->probes.size < enough ? end : row + 1;
        }
        if (!colour->sparse && !nq_placements_add_blank(&band->probes, (uint32_t)band->rows << NQ_FOOTPRINT_BITS, 0))
            return nq_fail_memory(err);
    }
    *next = end;
    return NQ_OK;
}

static bool fill_band(split_counter *counter, const nq_colour *colour, nq_matrix cells)
{
    const nq_split_loops *loops = counter->loops;
    return (colour->sparse ? loops->sparse_fill : loops->dense_fill)(colour, &counter->band, cells);
}

static bool make_matrix(nq_buffer *buffer, size_t rows, const nq_colour *colour, bool zeroed, nq_matrix *matrix)
{
    matrix->width = nq_matrix_width(colour);
    matrix->cells =
        (zeroed ? nq_buffer_zeroed : nq_buffer_reserve)(buffer, rows * matrix->width * sizeof *matrix->cells);
    return matrix->cells != NULL;
}

static nq_status fail_overflow(const split_counter *counter, nq_error *err)
{
    return nq_fail(err, NQ_ERR_CHECK, "a cell of unit %" PRIu64 " is too large for method split's 16 bits",
                   counter->unit);
}

static nq_status weigh_band(split_counter *counter, nq_matrix few_cells, nq_u128 *total, nq_error *err)
{
    const nq_split_loops *loops = counter->loops;
    const nq_colour *many = &counter->tables.many;
    size_t rows = counter->band.rows;
    nq_matrix weights, cells;
    if (!make_matrix(&counter->band_weights, rows, many, false, &weights))
        return nq_fail_memory(err);
    if (!loops->make_weights(few_cells, &counter->tables.factors, counter->band.first, rows, weights))
        return fail_overflow(counter, err);
    if (many->sparse)
        return loops->sparse_weigh(many, &counter->band, weights, total) ? NQ_OK : nq_fail_memory(err);
    if (!make_matrix(&counter->band_cells, rows, many, true, &cells) || !fill_band(counter, many, cells))
        return nq_fail_memory(err);
    return loops->dot_product(cells, weights, rows, total) ? NQ_OK : fail_overflow(counter, err);
}

/* The smaller colour is joined into its cells. The larger is weighed against those, and adds to the total. */
typedef struct {
    const nq_colour *colour;
    nq_matrix few_cells;
    int rows_spread; /* this and the total are for the larger colour alone */
    nq_u128 *total;
} colour_join;

static nq_status join_band(split_counter *counter, const colour_join *join, nq_error *err)
{
    nq_matrix cells = join->few_cells;
    if (!counter->band.probes.size)
        return NQ_OK;
    if (join->total)
        return weigh_band(counter, cells, join->total, err);
    cells.cells += counter->band.first * cells.width;
    return fill_band(counter, join->colour, cells) ? NQ_OK : nq_fail_memory(err);
}

/* Joins only the band that holds a random row. A band of h rows is chosen h times in `rows`, so its time, multiplied
 * by rows / h, is on average that of all bands. Where it begins shows only by listing those before it in its window. */
static nq_status sample_band(split_counter *counter, const colour_join *join, size_t rows, nq_error *err)
{
    nq_sampling *sampling = counter->sampling;
    size_t chosen = nq_random(&sampling->seed, rows), begin, next = chosen - chosen % band_rows(counter, join->colour);
    double began_s = sampling->clock_s(), band_began_s;
    do {
        begin = next;
        band_began_s = sampling->clock_s();
        NQ_TRY(list_band(counter, join->colour, &next, join->rows_spread, err));
    } while (next <= chosen);
    NQ_TRY(join_band(counter, join, err));
    double now_s = sampling->clock_s();
    sampling->skipped_s += (now_s - band_began_s) * (double)rows / (double)(next - begin) - (now_s - began_s);
    return NQ_OK;
}

static nq_status join_colour(split_counter *counter, const colour_join *join, nq_error *err)
{
    size_t rows = matrix_rows(&counter->tables, join->colour);
    if (counter->sampling)
        return sample_band(counter, join, rows, err);
    for (size_t row = 0; row < rows;) {
        NQ_TRY(list_band(counter, join->colour, &row, join->rows_spread, err));
        NQ_TRY(join_band(counter, join, err));
    }
    return NQ_OK;
}

/* The placements of the smaller colour, summed over the shifts of the larger colour's rows. */
static nq_status count_few(split_counter *counter, nq_line_set varying, nq_matrix *cells, nq_error *err)
{
    nq_tables *tables = &counter->tables;
    const nq_setup *setup = &counter->base.setup;
    int n = tables->n, step, shifts = nq_unit_shifts(n, tables->stretch, varying.set, &step);
    if (!nq_tables_add_shifts(tables, shifts, step, setup, &counter->band.probes) ||
        !make_matrix(&counter->cells, nq_matrix_width(&tables->many), tables->few, true, cells))
        return nq_fail_memory(err);
    for (int i = 0; i < shifts; i++) {
        nq_colour *few = &tables->few[i];
        if (!nq_quarter_load(&few->quarter, counter->loops->grow_level, n,
                             nq_complement(n, nq_shifted(varying, i * step)), 0))
            return nq_fail_memory(err);
        NQ_TRY(join_colour(counter, &(colour_join){.colour = few, .few_cells = *cells}, err));
    }
    return NQ_OK;
}

/* Joins one pass of the smaller colour with all of the larger. The sparse join needs no cells, so no passes. */
static nq_status count_pass(split_counter *counter, nq_line_set varying, int spread, nq_u128 *total, nq_error *err)
{
    nq_tables *tables = &counter->tables;
    nq_matrix cells;
    NQ_TRY(count_few(counter, varying, &cells, err));
    if (!nq_quarter_load(&tables->many.quarter, counter->loops->grow_level, tables->n, varying, 1))
        return nq_fail_memory(err);
    for (unsigned index = 0, passes = tables->many.sparse ? 1 : counter->few_pass.count; index < passes; index++) {
        counter->many_pass = (probe_pass){.index = index, .count = passes};
        NQ_TRY(join_colour(counter, &(colour_join){&tables->many, cells, spread, total}, err));
    }
    return NQ_OK;
}

/* On the largest boards a few cells outgrow 16 bits. The count is linear in the probes, so such a unit starts again
 * with its probes spread over twice as many passes, until every cell fits. */
static nq_status count_unit(split_counter *counter, nq_u128 *total, nq_error *err)
{
    nq_tables *tables = &counter->tables;
    const nq_stretch *stretch = tables->stretch;
    nq_line_set varying = {tables->varying[counter->unit - stretch->first_unit], !stretch->fixed.parity};
    int spread = nq_spread(varying, stretch->fixed.set);
    if (tables->widest_row_spread < 0 || !nq_spreads_suffice(stretch->queens, spread, tables->widest_row_spread))
        return NQ_OK;
    nq_status status = NQ_ERR_CHECK;
    for (unsigned passes = 1; status == NQ_ERR_CHECK && passes <= MOST_PASSES; passes *= 2) {
        *total = 0;
        status = NQ_OK;
        for (unsigned index = 0; status == NQ_OK && index < passes; index++) {
            counter->few_pass = (probe_pass){.index = index, .count = passes};
            status = count_pass(counter, varying, spread, total, err);
        }
    }
    *total *= nq_row_weight(tables->n, stretch, varying.set);
    return status;
}

static nq_status enter_stretch(split_counter *counter, nq_error *err)
{
    const nq_setup *setup = &counter->base.setup;
    const nq_stretch *stretch = nq_patterns_stretch(&counter->patterns, counter->unit);
    if (stretch != counter->tables.stretch &&
        !nq_tables_build(&counter->tables, counter->patterns.n, stretch, setup, &counter->band.probes))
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
    size_t tuned = nq_split_tuning_of(&base->setup).longest_list;
    counter->loops = nq_split_loops_of(&base->setup);
    counter->band_probes = tuned ? tuned : BAND_PROBES;
    return nq_patterns_create(&counter->patterns, base->problem.board.n, err);
}

static void close_counter(nq_counter *base)
{
    split_counter *counter = (split_counter *)base;
    nq_patterns_free(&counter->patterns);
    nq_tables_free(&counter->tables);
    nq_placements_free(&counter->band.probes);
    nq_buffer_free(&counter->cells);
    nq_buffer_free(&counter->band_weights);
    nq_buffer_free(&counter->band_cells);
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
    counter->sampling = sampling;
    bool done = step(base, 1, &(nq_tally){0}, NULL) == NQ_OK;
    counter->sampling = NULL;
    sampling->units += done;
    return done;
}

const nq_method_spec nq_split_method = {
    .name = "split",
    .summary = "by square colour",
    .auto_from_n = 16,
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
