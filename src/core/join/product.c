#include "core/join/product.h"

#include <inttypes.h>

#include "core/join/tuning.h"

enum {
    DEFAULT_CACHE_BYTES = 512 << 10,
    MOST_BAND_CELLS = 1 << 22,
    BAND_PROBES = 1 << 19, /* a band ends with the row that reaches so many */
    MOST_PASSES = 1024
};
_Static_assert(MOST_BAND_CELLS <= UINT32_MAX / NQ_SLICE_LANES, "a place of the sparse join must fit 32 bits");

/* The smaller colour is joined into its cells. The larger is weighed against those, and adds to the total. */
typedef struct {
    const nq_product *product;
    const nq_colour *colour;
    nq_matrix few_cells;
    nq_u128 *total; /* NULL for the smaller colour */
} colour_join;

/* A band's cells should stay in the level 2 cache. The sparse join visits them at random, so it takes less of it,
 * unless its hits are so rare that filling tables costs more. */
static size_t band_rows(const nq_setup *setup, const nq_colour *colour)
{
    size_t cache_bytes = setup->cache_bytes ? setup->cache_bytes : DEFAULT_CACHE_BYTES;
    size_t cells = (colour->sparse && colour->quarter.queens < 8 ? cache_bytes / 4 : cache_bytes) / sizeof(uint16_t);
    size_t rows = NQ_MIN(cells, MOST_BAND_CELLS) / nq_matrix_width(colour) / NQ_TILE * NQ_TILE;
    return NQ_MIN(NQ_MAX(rows, NQ_TILE), NQ_MAX_BAND_ROWS);
}

static void keep_pass(nq_placements *probes, size_t begin, nq_probe_pass *pass)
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
static bool list_row(nq_multiplier *m, const colour_join *join, size_t row)
{
    if (join->total && join->product->row_spread[row] < join->product->needed_spread)
        return true;
    const nq_colour *colour = join->colour;
    nq_placements *probes = &m->band.probes;
    nq_probe_pass *pass = join->total ? &m->many_pass : &m->few_pass;
    uint32_t footprint = (uint32_t)(row - m->band.first) << NQ_FOOTPRINT_BITS;
    size_t begin = probes->size;
    if (!nq_split_loops_of(m->setup)->list_placements(&colour->quarter, colour->probe_sets[row], footprint, 0, probes))
        return false;
    if (pass->count > 1)
        keep_pass(probes, begin, pass);
    return true;
}

/* Lists the colour's next band, from row *next of its matrix on. It has no probes if there is nothing to join. */
static nq_status list_band(nq_multiplier *m, const colour_join *join, size_t *next, nq_error *err)
{
    if (nq_cancelled(m->setup->cancel))
        return NQ_STOPPED;
    const nq_colour *colour = join->colour;
    nq_band *band = &m->band;
    size_t tuned = nq_split_tuning_of(m->setup).longest_list, enough = tuned ? tuned : BAND_PROBES;
    size_t begin = *next, window = band_rows(m->setup, colour);
    size_t end = NQ_MIN(nq_round_up(begin + 1, window), colour->probe_set_count);
    band->first = begin - begin % NQ_TILE;
    band->probes.size = band->rows = 0;
    for (size_t row = band->first; row < end || row % NQ_TILE; row++, band->rows++) {
        if (row >= begin && row < end) {
            if (!list_row(m, join, row))
                return nq_fail_memory(err);
            end = band->probes.size < enough ? end : row + 1;
        }
        if (!colour->sparse && !nq_placements_add_blank(&band->probes, (uint32_t)band->rows << NQ_FOOTPRINT_BITS, 0))
            return nq_fail_memory(err);
    }
    *next = end;
    return NQ_OK;
}

static bool fill_band(nq_multiplier *m, const nq_colour *colour, nq_matrix cells)
{
    const nq_split_loops *loops = nq_split_loops_of(m->setup);
    return (colour->sparse ? loops->sparse_fill : loops->dense_fill)(colour, &m->band, cells);
}

static bool make_matrix(nq_buffer *buffer, size_t rows, const nq_colour *colour, bool zeroed, nq_matrix *matrix)
{
    matrix->width = nq_matrix_width(colour);
    matrix->cells =
        (zeroed ? nq_buffer_zeroed : nq_buffer_reserve)(buffer, rows * matrix->width * sizeof *matrix->cells);
    return matrix->cells != NULL;
}

static nq_status fail_overflow(const nq_product *product, nq_error *err)
{
    return nq_fail(err, NQ_ERR_CHECK, "a cell of unit %" PRIu64 " is too large for method split's 16 bits",
                   product->unit);
}

static nq_status weigh_band(nq_multiplier *m, const colour_join *join, nq_error *err)
{
    const nq_split_loops *loops = nq_split_loops_of(m->setup);
    const nq_colour *many = join->colour;
    size_t rows = m->band.rows;
    nq_matrix weights, cells;
    if (!make_matrix(&m->band_weights, rows, many, false, &weights))
        return nq_fail_memory(err);
    if (!loops->make_weights(join->few_cells, join->product->factors, m->band.first, rows, weights))
        return fail_overflow(join->product, err);
    if (many->sparse)
        return loops->sparse_weigh(many, &m->band, weights, join->total) ? NQ_OK : nq_fail_memory(err);
    if (!make_matrix(&m->band_cells, rows, many, true, &cells) || !fill_band(m, many, cells))
        return nq_fail_memory(err);
    return loops->dot_product(cells, weights, rows, join->total) ? NQ_OK : fail_overflow(join->product, err);
}

static nq_status join_band(nq_multiplier *m, const colour_join *join, nq_error *err)
{
    nq_matrix cells = join->few_cells;
    if (!m->band.probes.size)
        return NQ_OK;
    if (join->total)
        return weigh_band(m, join, err);
    cells.cells += m->band.first * cells.width;
    return fill_band(m, join->colour, cells) ? NQ_OK : nq_fail_memory(err);
}

/* Joins only the band that holds a random row. A band of h rows is chosen h times in `rows`, so its time, multiplied
 * by rows / h, is on average that of all bands. Where it begins shows only by listing those before it in its window. */
static nq_status sample_band(nq_multiplier *m, const colour_join *join, nq_error *err)
{
    nq_sampling *sampling = m->sampling;
    size_t rows = join->colour->probe_set_count, chosen = nq_random(&sampling->seed, rows);
    size_t begin, next = chosen - chosen % band_rows(m->setup, join->colour);
    double began_s = sampling->clock_s(), band_began_s;
    do {
        begin = next;
        band_began_s = sampling->clock_s();
        NQ_TRY(list_band(m, join, &next, err));
    } while (next <= chosen);
    NQ_TRY(join_band(m, join, err));
    double now_s = sampling->clock_s();
    sampling->skipped_s += (now_s - band_began_s) * (double)rows / (double)(next - begin) - (now_s - began_s);
    return NQ_OK;
}

static nq_status join_colour(nq_multiplier *m, const colour_join *join, nq_error *err)
{
    if (m->sampling)
        return sample_band(m, join, err);
    for (size_t row = 0; row < join->colour->probe_set_count;) {
        NQ_TRY(list_band(m, join, &row, err));
        NQ_TRY(join_band(m, join, err));
    }
    return NQ_OK;
}

/* Joins one pass of the smaller colour with all of the larger. The sparse join needs no cells, so no passes. */
static nq_status multiply_pass(nq_multiplier *m, const nq_product *product, nq_u128 *total, nq_error *err)
{
    nq_matrix cells;
    if (!make_matrix(&m->cells, nq_matrix_width(product->many), product->few, true, &cells))
        return nq_fail_memory(err);
    for (int i = 0; i < product->few_count; i++)
        NQ_TRY(join_colour(m, &(colour_join){product, &product->few[i], cells, NULL}, err));
    for (unsigned index = 0, passes = product->many->sparse ? 1 : m->few_pass.count; index < passes; index++) {
        m->many_pass = (nq_probe_pass){.index = index, .count = passes};
        NQ_TRY(join_colour(m, &(colour_join){product, product->many, cells, total}, err));
    }
    return NQ_OK;
}

/* On the largest boards a few cells outgrow 16 bits. The product is linear in the probes, so it then starts again
 * with its probes spread over twice as many passes, until every cell fits. */
nq_status nq_multiply(nq_multiplier *multiplier, const nq_product *product, nq_u128 *total, nq_error *err)
{
    nq_status status = NQ_ERR_CHECK;
    for (unsigned passes = 1; status == NQ_ERR_CHECK && passes <= MOST_PASSES; passes *= 2) {
        *total = 0;
        status = NQ_OK;
        for (unsigned index = 0; status == NQ_OK && index < passes; index++) {
            multiplier->few_pass = (nq_probe_pass){.index = index, .count = passes};
            status = multiply_pass(multiplier, product, total, err);
        }
    }
    return status;
}

void nq_multiplier_free(nq_multiplier *multiplier)
{
    nq_placements_free(&multiplier->band.probes);
    nq_buffer_free(&multiplier->cells);
    nq_buffer_free(&multiplier->band_weights);
    nq_buffer_free(&multiplier->band_cells);
}
