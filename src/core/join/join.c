#include "core/join/join.h"

#include <stdlib.h>

#include "core/join/tuning.h"
#include "core/kernels/dispatch.h"

enum { DEFAULT_CACHE_BYTES = 512 << 10, MOST_PASSES = 1024 };

/* A join with some of a panel's trees. */
typedef struct {
    nq_joiner *joiner;
    const nq_split_loops *loops;
    const nq_join *join;
    nq_u128 *total; /* NULL to count pairs */
    const nq_tree *trees;
    size_t tree_count;
    size_t begin, end; /* the rows of the band that is listed */
} joining;

/* One of `count` passes over a band's probes. It takes every count-th of them. */
typedef struct {
    size_t index, count;
} probe_pass;

static const probe_pass WHOLE = {0, 1};

/* More rows make more probes share the work of filling a slice's tables, but their cells must stay near the core. They
 * take twice its level 2 cache, or half as much where level 3 is slow. The sparse join has few hits, and so can afford
 * more: where level 3 is fast, up to a core's usual share of that. */
static size_t band_bytes(const joining *j)
{
    enum { LEVEL_3_BYTES = 4 << 20 };
    size_t level_2 = j->joiner->setup->cache_bytes ? j->joiner->setup->cache_bytes : DEFAULT_CACHE_BYTES;
    if (j->join->panel->join != NQ_JOIN_SPARSE)
        return nq_level_3_is_slow() ? level_2 : 2 * level_2;
    return nq_level_3_is_slow() ? 2 * level_2 : NQ_MIN(8 * level_2, LEVEL_3_BYTES);
}

/* The rows are an odd number of tiles, or of plane tiles, or the columns would all fall into the same sets of the
 * cache. */
static size_t band_rows(const joining *j)
{
    size_t columns = 1, step = j->join->panel->join == NQ_JOIN_PLANES ? NQ_PLANE_TILE : NQ_TILE;
    for (size_t i = 0; i < j->tree_count; i++)
        columns = NQ_MAX(columns, j->trees[i].columns);
    size_t steps = NQ_MIN(band_bytes(j) / sizeof(uint16_t) / columns, NQ_MAX_BAND_ROWS) / step;
    return ((NQ_MAX(steps, 1) - 1) | 1) * step;
}

static void keep_pass(nq_placements *probes, size_t begin, probe_pass pass, size_t *listed)
{
    size_t end = probes->size;
    probes->size = begin;
    for (size_t i = begin; i < end; i++)
        if ((*listed)++ % pass.count == pass.index) {
            probes->footprint[probes->size] = probes->footprint[i];
            probes->code[probes->size] = probes->code[i];
            probes->tag[probes->size++] = probes->tag[i];
        }
}

/* Lists the band of the rows [j->begin, j->end), but moves j->end up if the probes reach `enough` before it. */
static nq_status list_band(joining *j, probe_pass pass, size_t enough, nq_error *err)
{
    if (nq_cancelled(j->joiner->setup->cancel))
        return NQ_STOPPED;
    const nq_join *join = j->join;
    nq_band *band = &j->joiner->band;
    size_t listed = 0;
    band->join = join->panel->join;
    band->quarter = join->quarter;
    band->first = j->begin - j->begin % NQ_TILE;
    band->probes.size = band->sentinels = band->probe_columns = 0;
    for (size_t row = band->first; row < j->end; row++) {
        uint32_t tag = (uint32_t)(row - band->first) << NQ_ROW_SHIFT, footprint = join->panel->centre.wide ? 0 : tag;
        size_t size = band->probes.size;
        if (row >= j->begin && (!join->wanted_rows || join->wanted_rows[row])) {
            if (!j->loops->list_placements(join->quarter, join->panel->probe_sets[row], footprint, tag, &band->probes))
                return nq_fail_memory(err);
            band->probe_columns |= join->panel->probe_sets[row];
            if (pass.count > 1)
                keep_pass(&band->probes, size, pass, &listed);
            j->end = band->probes.size < enough ? j->end : row + 1;
        }
        for (int sentinel = 0; sentinel < nq_sentinels_of(band->join); sentinel++, band->sentinels++)
            if (!nq_placements_add_blank(&band->probes, footprint, tag))
                return nq_fail_memory(err);
    }
    band->rows = nq_matrix_height(j->end - band->first);
    return NQ_OK;
}

/* Lists the band that follows the one that is listed. */
static nq_status list_next_band(joining *j, nq_error *err)
{
    size_t tuned = nq_split_tuning_of(j->joiner->setup).longest_list;
    j->begin = j->end;
    j->end = NQ_MIN(nq_round_up(j->begin + 1, band_rows(j)), j->join->panel->probe_set_count);
    return list_band(j, WHOLE, tuned ? tuned : NQ_BAND_PROBES, err);
}

/* The cells that the band and a tree have in the matrix. */
static nq_window window_of(const joining *j, const nq_tree *tree)
{
    const nq_band *band = &j->joiner->band;
    size_t height = nq_matrix_height(j->join->panel->probe_set_count);
    return (nq_window){j->join->panel->first_cell + tree->first_column * height + band->first, height, band->rows,
                       tree->columns};
}

static nq_status weigh_hits(const joining *j, const nq_tree *tree, nq_error *err)
{
    nq_joiner *joiner = j->joiner;
    nq_band *band = &joiner->band;
    band->weights = &joiner->weights;
    band->window = window_of(j, tree);
    band->cells = nq_buffer_reserve(&joiner->band_cells, band->rows * tree->columns * sizeof *band->cells);
    if (!band->cells || (j->loops->copy_window(band->weights, band->window, band->cells) &&
                         !j->loops->sparse_weigh(tree, band, j->total)))
        return nq_fail_memory(err);
    return NQ_OK;
}

static nq_status fail_overflow(nq_error *err)
{
    return nq_fail(err, NQ_ERR_CHECK, "a partial count is too large for method split");
}

/* Counts the pairs in the band's own cells, and passes those on. On the largest boards a few outgrow 16 bits. A count
 * is a sum over the probes, so the band is then joined again in two passes, each with half of its probes. */
static nq_status count_cells(joining *j, const nq_tree *tree, probe_pass pass, nq_error *err)
{
    nq_joiner *joiner = j->joiner;
    nq_band *band = &joiner->band;
    const nq_matrix *weights = &joiner->weights;
    nq_window window = window_of(j, tree);
    size_t count = window.rows * window.columns;
    int tuned = nq_split_tuning_of(joiner->setup).cell_bits;
    if (!nq_band_clear(band, window.columns, &joiner->band_cells) || !nq_fill_of(j->loops, band->join)(tree, band))
        return nq_fail_memory(err);
    if (!j->loops->cells_fit(band->cells, count, tuned ? nq_low_bits(tuned) : UINT16_MAX - 1)) {
        if (pass.count == MOST_PASSES)
            return fail_overflow(err);
        for (probe_pass half = {pass.index, 2 * pass.count}; half.index < half.count; half.index += pass.count) {
            NQ_TRY(list_band(j, half, SIZE_MAX, err));
            NQ_TRY(count_cells(j, tree, half, err));
        }
        return pass.count == 1 ? list_band(j, WHOLE, SIZE_MAX, err) : NQ_OK; /* for the next tree */
    }
    if (!j->total)
        j->loops->add_window(band->cells, window, &joiner->pairs);
    else
        *j->total +=
            j->loops->dot_product(band->cells, window, weights->low) +
            (weights->has_high ? j->loops->dot_product(band->cells, window, weights->high) << weights->bits : 0);
    return NQ_OK;
}

static nq_status join_band(joining *j, nq_error *err)
{
    const nq_band *band = &j->joiner->band;
    bool sparse = band->join == NQ_JOIN_SPARSE;
    if (band->probes.size == band->sentinels)
        return NQ_OK;
    for (const nq_tree *tree = j->trees; tree < j->trees + j->tree_count; tree++)
        NQ_TRY(sparse && j->total ? weigh_hits(j, tree, err) : count_cells(j, tree, WHOLE, err));
    return NQ_OK;
}

/* Gives all rows of the pairs the counts of the band's rows, over and over. Left at zero they would make weights of
 * zero, and the other colour's join, which skips those, would seem cheaper than it is. */
static void repeat_band(const joining *j)
{
    const nq_panel *panel = j->join->panel;
    size_t rows = panel->probe_set_count, band = j->end - j->begin;
    for (const nq_tree *tree = j->trees; tree < j->trees + j->tree_count; tree++)
        for (size_t column = tree->first_column; column < tree->first_column + tree->columns; column++) {
            uint16_t *cells = j->joiner->pairs.low + panel->first_cell + column * nq_matrix_height(rows);
            for (size_t row = 0; row < rows; row++)
                cells[row] = row < j->begin || row >= j->end ? cells[j->begin + row % band] : cells[row];
        }
}

/* Joins only the band that holds a random row. A band of h rows is chosen h times in `rows`, so its time, multiplied
 * by rows / h, is on average that of all bands. Where it begins shows only by listing those before it in its window. */
static nq_status sample_band(joining *j, nq_error *err)
{
    nq_sampling *sampling = j->joiner->sampling;
    size_t rows = j->join->panel->probe_set_count, chosen = nq_random(&sampling->seed, rows);
    double began_s = sampling->clock_s(), band_began_s;
    j->end = chosen - chosen % band_rows(j);
    do {
        band_began_s = sampling->clock_s();
        NQ_TRY(list_next_band(j, err));
    } while (j->end <= chosen);
    NQ_TRY(join_band(j, err));
    double band_s = sampling->clock_s() - band_began_s;
    if (!j->total)
        repeat_band(j);
    sampling->skipped_s += band_s * (double)rows / (double)(j->end - j->begin) - (sampling->clock_s() - began_s);
    return NQ_OK;
}

static nq_status join_trees(joining j, const nq_tree *trees, size_t count, nq_error *err)
{
    const nq_join *join = j.join;
    j.trees = trees;
    j.tree_count = count;
    if (!count)
        return NQ_OK;
    if (!nq_quarter_load(join->quarter, j.loops->grow_level, join->panel->centre, join->probes))
        return nq_fail_memory(err);
    if (j.joiner->sampling)
        return sample_band(&j, err);
    while (j.end < join->panel->probe_set_count) {
        NQ_TRY(list_next_band(&j, err));
        NQ_TRY(join_band(&j, err));
    }
    return NQ_OK;
}

static nq_status join_panel(nq_joiner *joiner, const nq_join *join, nq_u128 *total, nq_error *err)
{
    const nq_panel *panel = join->panel;
    joining j = {.joiner = joiner, .loops = nq_split_loops_of(joiner->setup), .join = join, .total = total};
    nq_tree *spare = &joiner->spare_tree;
    if (!panel->probe_set_count)
        return NQ_OK;
    NQ_TRY(join_trees(j, panel->trees, panel->tree_count, err));
    for (size_t column = panel->kept_columns; column < nq_panel_columns(panel); column += spare->columns) {
        nq_arena_reset(&joiner->spare_arena);
        if (!nq_layout_tree(&joiner->layout, panel, column, join->quarter, &joiner->spare_arena, spare))
            return nq_fail_memory(err);
        NQ_TRY(join_trees(j, spare, spare->node_count > 0, err));
    }
    return NQ_OK;
}

nq_status nq_join_pairs(nq_joiner *joiner, const nq_join *join, nq_error *err)
{
    NQ_TRY(join_panel(joiner, join, NULL, err));
    return joiner->pairs.overflowed ? fail_overflow(err) : NQ_OK;
}

void nq_join_fold(nq_joiner *joiner, const nq_fold *fold)
{
    nq_split_loops_of(joiner->setup)->fold_pairs(fold, &joiner->pairs, &joiner->weights);
}

nq_status nq_join_weigh(nq_joiner *joiner, const nq_join *join, nq_u128 *total, nq_error *err)
{
    return joiner->weights.overflowed ? fail_overflow(err) : join_panel(joiner, join, total, err);
}

nq_status nq_joiner_clear(const nq_joiner *joiner, nq_matrix *matrix, size_t cells, nq_error *err)
{
    int tuned = nq_split_tuning_of(joiner->setup).cell_bits;
    return nq_matrix_clear(matrix, cells, tuned ? tuned : NQ_LOW_BITS) ? NQ_OK : nq_fail_memory(err);
}

void nq_joiner_open(nq_joiner *joiner, const nq_setup *setup, int n, size_t spare_bytes)
{
    joiner->setup = joiner->layout.deal.setup = setup;
    joiner->layout.deal.list = &joiner->band.probes; /* no band is listed while lanes are laid out */
    nq_arena_init(&joiner->spare_arena, nq_page_bytes(n), spare_bytes);
}

void nq_joiner_close(nq_joiner *joiner)
{
    nq_placements_free(&joiner->band.probes);
    nq_buffer_free(&joiner->band_cells);
    nq_layout_free(&joiner->layout);
    nq_arena_free(&joiner->spare_arena);
    free(joiner->spare_tree.nodes);
    nq_matrix_free(&joiner->pairs);
    nq_matrix_free(&joiner->weights);
}
