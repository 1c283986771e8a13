/* The parts of the split method that whole counts reach only on the largest boards. */
#include <stdlib.h>
#include <string.h>

#include "core/join/deal.h"
#include "core/join/layout.h"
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

/* Row i of the band has the probe in column 2 * (i % LINES) + 1, so many times. */
static bool list_repeats(nq_band *band, const nq_colour *colour, const nq_split_loops *loops, const unsigned *repeats)
{
    bool fine = true;
    band->probes.size = 0;
    band->rows = ROWS;
    for (uint32_t row = 0; row < ROWS; row++) {
        for (unsigned i = 0; i < repeats[row]; i++)
            fine = fine && loops->list_placements(&colour->quarter, 1U << row % LINES, row << NQ_FOOTPRINT_BITS, 0,
                                                  &band->probes);
        fine = fine && (colour->sparse || nq_placements_add_blank(&band->probes, row << NQ_FOOTPRINT_BITS, 0));
    }
    return fine;
}

static void check_join(const nq_kernel *kernel, bool sparse, const unsigned *repeats)
{
    static _Alignas(64) uint16_t cells[ROWS * NQ_TILE];
    static nq_band band;
    const nq_split_loops *loops = kernel->loops->split;
    uint16_t sets[SETS];
    nq_colour colour = {.sparse = sparse, .sets = sets};
    for (unsigned set = 0; set < 1U << LINES; set++)
        if (nq_popcount(set) == 2)
            sets[colour.set_count++] = (uint16_t)set;
    nq_matrix matrix = {memset(cells, 0, sizeof cells), NQ_TILE};
    CU_ASSERT(nq_quarter_load(&colour.quarter, loops->grow_level, N, (nq_line_set){LANE_ROWS, 0}, 0) &&
              nq_colour_lay_out(&colour, &(nq_setup){.kernel = kernel}, &band.probes) &&
              nq_quarter_load(&colour.quarter, loops->grow_level, N, (nq_line_set){PROBE_ROWS, 1}, 1) &&
              list_repeats(&band, &colour, loops, repeats) &&
              (sparse ? loops->sparse_fill : loops->dense_fill)(&colour, &band, matrix));
    for (int row = 0; row < ROWS; row++)
        for (size_t column = 0; column < colour.set_count; column++) {
            unsigned pairs = repeats[row] * naive_pairs(sets[column], 2 * (row % LINES) + 1);
            CU_ASSERT_EQUAL(cells[nq_cell_index(matrix, row, column)], NQ_MIN(pairs, UINT16_MAX));
        }
    nq_placements_free(&band.probes);
    nq_colour_free(&colour);
}

TEST(both_joins_count_rows_of_any_length_and_saturate)
{
    const nq_kernel *kernels[NQ_MAX_KERNELS];
    uint64_t seed = 1848;
    for (unsigned longest = 2; longest < 1000; longest *= 3) {
        unsigned repeats[ROWS];
        for (int row = 0; row < ROWS; row++)
            repeats[row] = (unsigned)nq_random(&seed, longest);
        repeats[nq_random(&seed, ROWS)] = 40000;
        for (int i = nq_kernels_usable(kernels); i--;) {
            check_join(kernels[i], false, repeats);
            check_join(kernels[i], true, repeats);
        }
    }
}

TEST(listing_dealing_and_joining_give_up_when_cancelled)
{
    static _Alignas(64) uint16_t cells[ROWS * NQ_TILE];
    static nq_band band;
    static const unsigned once[ROWS] = {1};
    const uint16_t sets[] = {1 << 1 | 1 << 2};
    atomic_bool cancel = true;
    nq_setup setup = {0};
    REQUIRE(nq_kernel_choose(NULL, &setup.kernel, NULL) == NQ_OK);
    const nq_split_loops *loops = nq_split_loops_of(&setup);
    nq_colour colour = {.sparse = true, .sets = sets, .set_count = 1, .quarter.cancel = &cancel};
    CU_ASSERT_FALSE(nq_quarter_load(&colour.quarter, loops->grow_level, N, (nq_line_set){LANE_ROWS, 0}, 0));
    cancel = false;
    CU_ASSERT(nq_quarter_load(&colour.quarter, loops->grow_level, N, (nq_line_set){LANE_ROWS, 0}, 0) &&
              nq_colour_lay_out(&colour, &setup, &band.probes) &&
              nq_quarter_load(&colour.quarter, loops->grow_level, N, (nq_line_set){PROBE_ROWS, 1}, 1) &&
              list_repeats(&band, &colour, loops, once));
    cancel = true;
    CU_ASSERT_FALSE(loops->sparse_fill(&colour, &band, (nq_matrix){cells, NQ_TILE}));
    CU_ASSERT_FALSE(list_repeats(&band, &colour, loops, once));
    for (int lane = 0; lane < NQ_SLICE_LANES; lane++)
        CU_ASSERT(nq_placements_add_blank(&band.probes, NQ_UNDEALT, 0));
    static _Alignas(64) char slices[2 * (sizeof(nq_slice) + sizeof(nq_lane_set) * 2 * N)];
    CU_ASSERT_FALSE(nq_deal(&colour, loops, &band.probes, slices, (nq_node[2]){{0}}, (double[NQ_FOOTPRINT_BITS]){0}));
    nq_placements_free(&band.probes);
    nq_colour_free(&colour);
}

TEST(cells_too_large_for_16_bits_are_caught)
{
    static _Alignas(64) uint16_t cells[NQ_TILE * NQ_TILE], weights[NQ_TILE * NQ_TILE];
    static nq_factors factors = {.largest_cell = UINT16_MAX / 4};
    const nq_kernel *kernels[NQ_MAX_KERNELS];
    for (int i = nq_kernels_usable(kernels); i--;) {
        nq_matrix from = {cells, NQ_TILE}, to = {weights, NQ_TILE};
        for (unsigned cell = UINT16_MAX / 4; cell <= UINT16_MAX / 4 + 1; cell++) {
            cells[5 * NQ_TILE + 3] = (uint16_t)cell;
            CU_ASSERT_EQUAL(kernels[i]->loops->split->make_weights(from, &factors, 0, NQ_TILE, to),
                            cell == UINT16_MAX / 4);
        }
        nq_u128 total = 0;
        for (size_t cell = 0; cell < NQ_LENGTH(weights); cell++) {
            cells[cell] = INT16_MAX;
            weights[cell] = UINT16_MAX;
        }
        CU_ASSERT(kernels[i]->loops->split->dot_product(from, to, NQ_TILE, &total) &&
                  total == (nq_u128)NQ_LENGTH(weights) * INT16_MAX * UINT16_MAX);
        cells[77] = UINT16_MAX;
        CU_ASSERT_FALSE(kernels[i]->loops->split->dot_product(from, to, NQ_TILE, &total));
        memset(cells, 0, sizeof cells);
    }
}
