/* The parts of the split method that whole counts reach only on the largest boards. */
#include <stdlib.h>
#include <string.h>

#include "core/join/choice.h"
#include "core/join/join.h"
#include "core/kernels/dispatch.h"
#include "unit/check.h"

/* The lanes are queens in rows 2 and 8 and even columns; the probes are one queen, in row 5 and an odd column. */
enum {
    N = 16,
    LINES = N / 2,
    LANE_ROWS = 1 << 1 | 1 << 4,
    PROBE_ROWS = 1 << 2,
    SETS = LINES * (LINES - 1) / 2,
    ROWS = 2 * NQ_TILE
};

static unsigned naive_pairs(unsigned set, int probe_column)
{
    unsigned pairs = 0;
    for (int a = 0; a < N; a += 2)
        for (int b = 0; b < N; b += 2)
            pairs += (1U << a / 2 | 1U << b / 2) == set && abs(a - b) != 6 && abs(a - probe_column) != 3 &&
                     abs(b - probe_column) != 3;
    return pairs;
}

static const nq_area LANES = {.rows = {LANE_ROWS, 0}}, PROBES = {.rows = {PROBE_ROWS, 1}, .column_parity = 1};

typedef struct {
    nq_setup setup;
    nq_joiner joiner;
    nq_quarter quarter;
    nq_arena arena;
    nq_panel panel;
    nq_lane_columns sets[SETS];
} workbench;

/* There is only one. */
static workbench *open_workbench(const nq_kernel *kernel, nq_join_kind join, const atomic_bool *cancel)
{
    static workbench w;
    w = (workbench){
        .setup = {.kernel = kernel, .cancel = cancel},
        .quarter.cancel = cancel,
        .panel = {.members = 1, .join = join, .centre = nq_centre_of(N, false), .areas = {LANES}, .lane_sets = w.sets}};
    for (unsigned set = 0; set < 1U << LINES; set++)
        if (nq_popcount(set) == 2)
            w.sets[w.panel.lane_set_count++] = (nq_lane_columns){set, 1};
    nq_joiner_open(&w.joiner, &w.setup, N, 0);
    nq_arena_init(&w.arena, nq_page_bytes(N), SIZE_MAX);
    return &w;
}

static void close_workbench(workbench *w)
{
    nq_joiner_close(&w->joiner);
    nq_quarter_free(&w->quarter);
    nq_arena_free(&w->arena);
    nq_panel_free(&w->panel);
}

static bool lay_out(workbench *w)
{
    return nq_layout_panel(&w->joiner.layout, &w->panel, &w->quarter, &w->arena) &&
           nq_quarter_load(&w->quarter, nq_split_loops_of(&w->setup)->grow_level, w->panel.centre, PROBES);
}

/* Row i of the band has the probe in column 2 * (i % LINES) + 1, so many times. */
static bool list_repeats(workbench *w, const unsigned *repeats)
{
    nq_band *band = &w->joiner.band;
    band->quarter = &w->quarter;
    band->probes.size = band->sentinels = 0;
    band->rows = ROWS;
    band->join = w->panel.join;
    band->probe_columns = nq_low_bits(LINES);
    bool fine = nq_band_clear(band, SETS, &w->joiner.band_cells);
    for (uint32_t row = 0; row < ROWS; row++) {
        for (unsigned i = 0; i < repeats[row]; i++)
            fine = fine && nq_split_loops_of(&w->setup)->list_placements(&w->quarter, 1U << row % LINES,
                                                                         row << NQ_ROW_SHIFT, 0, &band->probes);
        for (int sentinel = 0; sentinel < nq_sentinels_of(band->join); sentinel++, band->sentinels++)
            fine = fine && nq_placements_add_blank(&band->probes, row << NQ_ROW_SHIFT, 0);
    }
    return fine;
}

static void check_join(const nq_kernel *kernel, nq_join_kind join, const unsigned *repeats)
{
    const nq_split_loops *loops = kernel->loops->split;
    workbench *w = open_workbench(kernel, join, NULL);
    REQUIRE(lay_out(w) && list_repeats(w, repeats) && nq_fill_of(loops, join)(w->panel.trees, &w->joiner.band));
    for (int row = 0; row < ROWS; row++)
        for (size_t column = 0; column < SETS; column++) {
            unsigned pairs = repeats[row] * naive_pairs(w->sets[column].set, 2 * (row % LINES) + 1);
            CU_ASSERT_EQUAL(w->joiner.band.cells[column * ROWS + row], NQ_MIN(pairs, UINT16_MAX));
        }
    close_workbench(w);
}

TEST(the_joins_count_rows_of_any_length_and_saturate)
{
    const nq_kernel *kernels[NQ_MAX_KERNELS];
    uint64_t seed = 1848;
    for (unsigned longest = 2; longest < 1000; longest *= 3) {
        unsigned repeats[ROWS];
        for (int row = 0; row < ROWS; row++)
            repeats[row] = (unsigned)nq_random(&seed, longest);
        repeats[nq_random(&seed, ROWS)] = 40000;
        for (int i = nq_kernels_usable(kernels); i--;)
            for (nq_join_kind join = NQ_JOIN_DENSE; join <= NQ_JOIN_SPARSE; join++)
                check_join(kernels[i], join, repeats);
    }
}

TEST(listing_dealing_and_joining_give_up_when_cancelled)
{
    static const unsigned once[ROWS] = {1};
    atomic_bool cancel = true;
    const nq_kernel *kernel;
    REQUIRE(nq_kernel_choose(NULL, &kernel, NULL) == NQ_OK);
    workbench *w = open_workbench(kernel, NQ_JOIN_SPARSE, &cancel);
    CU_ASSERT_FALSE(lay_out(w));
    cancel = false;
    REQUIRE(lay_out(w) && list_repeats(w, once));
    cancel = true;
    CU_ASSERT_FALSE(kernel->loops->split->sparse_fill(w->panel.trees, &w->joiner.band));
    CU_ASSERT_FALSE(list_repeats(w, once));
    nq_lanes *lanes = &w->joiner.layout.lanes;
    REQUIRE(nq_lanes_reserve(lanes, NQ_SLICE_LANES));
    while (lanes->count < NQ_SLICE_LANES)
        nq_lanes_add(lanes, 1, 0);
    CU_ASSERT_FALSE(nq_deal_lanes(&w->joiner.layout.deal, lanes, 0));
    close_workbench(w);
}

/* The records of one run may come from any kernel. */
TEST(a_recount_takes_a_join_that_no_kernel_counts_with)
{
    const nq_kernel *kernels[NQ_MAX_KERNELS];
    unsigned counted_by = 0;
    for (int i = nq_kernels_usable(kernels); i--;)
        for (int queens = 0; queens <= NQ_MAX_QUEENS; queens++)
            for (int surplus = -NQ_MAX_N; surplus <= NQ_MAX_N; surplus++) {
                nq_colour_size colour = {queens, surplus, surplus >= 4};
                nq_panel count, recount;
                nq_choose_join(&count, NQ_MAX_N, colour, &(nq_setup){.kernel = kernels[0]});
                nq_choose_join(&recount, NQ_MAX_N, colour, &(nq_setup){.kernel = kernels[i], .recount = true});
                CU_ASSERT(recount.join != count.join &&
                          recount.join == (surplus >= 4 ? NQ_JOIN_DENSE : NQ_JOIN_SPARSE));
                counted_by |= 1U << count.join;
            }
    CU_ASSERT_EQUAL(counted_by, 1U << NQ_JOIN_DENSE | 1U << NQ_JOIN_PLANES | 1U << NQ_JOIN_SPARSE);
}

TEST(a_matrix_carries_into_its_high_parts_and_says_when_they_overflow)
{
    enum { CELLS = NQ_TILE * NQ_TILE, ADDITIONS = 1 << (2 * NQ_LOW_BITS - 16) };
    static _Alignas(64) uint16_t full[CELLS];
    const nq_window window = {.height = NQ_TILE, .rows = NQ_TILE, .columns = NQ_TILE};
    const nq_kernel *kernels[NQ_MAX_KERNELS];
    memset(full, 0xff, sizeof full);
    for (int i = nq_kernels_usable(kernels); i--;) {
        const nq_split_loops *loops = kernels[i]->loops->split;
        nq_matrix matrix = {0};
        REQUIRE(nq_matrix_clear(&matrix, CELLS, NQ_LOW_BITS));
        CU_ASSERT(loops->cells_fit(full, CELLS, UINT16_MAX) && !loops->cells_fit(full, CELLS, UINT16_MAX - 1));
        for (size_t cell = 0; cell < CELLS; cell++)
            nq_matrix_add(&matrix, cell, (uint64_t)(ADDITIONS - 1) * UINT16_MAX);
        loops->add_window(full, window, &matrix);
        nq_u128 total = loops->dot_product(full, window, matrix.low) +
                        (loops->dot_product(full, window, matrix.high) << NQ_LOW_BITS);
        CU_ASSERT(!matrix.overflowed && total == (nq_u128)CELLS * ADDITIONS * UINT16_MAX * UINT16_MAX);
        loops->add_window(full, window, &matrix);
        CU_ASSERT(matrix.overflowed);
        nq_matrix_free(&matrix);
    }
}
