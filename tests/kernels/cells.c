/* No board that the naive solver can finish has a solution with many queens in one quarter. So here two quarters are
 * joined by themselves, and every cell is compared with the pairs that plain loops find. */
#include "kernels/cells.h"

#include <stdlib.h>

#include "core/join/join.h"
#include "core/join/tuning.h"
#include "kernels/harness.h"
#include "naive.h"

/* The lanes stand in even rows and columns, and the probes in odd ones. */
enum { N = 24, LINES = N / 2, LANE_ROWS = 1 << 1 | 1 << 5 | 1 << 11, LANE_SETS = 220 /* 12 choose 3 */ };
enum { ROWS = 5 * NQ_TILE, CELLS = ROWS * LANE_SETS, MOST_PLACEMENTS = 14200, SEED = 1874 };

typedef struct {
    size_t count;
    uint64_t diagonals[MOST_PLACEMENTS];
} placements;

typedef struct {
    nq_area probes;
    nq_lane_columns lane_sets[LANE_SETS];
    uint16_t probe_sets[ROWS];
    bool wanted_rows[ROWS];
    uint32_t pairs[CELLS];
} trial;

static void place(unsigned rows, unsigned columns, int parity, uint64_t diagonals, placements *to)
{
    if (!rows)
        to->diagonals[to->count++] = diagonals;
    for (int x = 0; rows && x < LINES; x++) {
        int row = 2 * nq_lowest(rows) + parity, column = 2 * x + parity;
        uint64_t own = UINT64_C(1) << (row + column) / 2 | UINT64_C(1) << (N + (row - column + N) / 2);
        if (columns >> x & 1 && !(diagonals & own))
            place(rows & (rows - 1), columns ^ 1U << x, parity, diagonals | own, to);
    }
}

static void count_naively(trial *t, size_t row)
{
    static placements lanes, probes;
    probes.count = 0;
    place(t->probes.rows.set, t->probe_sets[row], 1, 0, &probes);
    for (size_t column = 0; column < LANE_SETS; column++) {
        lanes.count = 0;
        place(LANE_ROWS, t->lane_sets[column].set, 0, 0, &lanes);
        for (size_t lane = 0; lane < lanes.count; lane++)
            for (size_t probe = 0; probe < probes.count; probe++)
                t->pairs[column * ROWS + row] += !(lanes.diagonals[lane] & probes.diagonals[probe]);
    }
}

/* The second plane tile has no probes at all, and the third is cut short. Large probes get only the last row. */
static void prepare(trial *t, int queens, uint64_t *seed)
{
    *t = (trial){.probes = {.rows = {nq_low_bits(queens), 1}, .column_parity = 1}};
    for (unsigned set = 0, column = 0; set < 1U << LINES; set++)
        if (nq_popcount(set) == nq_popcount(LANE_ROWS))
            t->lane_sets[column++] = (nq_lane_columns){set, 1};
    for (size_t row = 0; row < ROWS; row++) {
        while (nq_popcount(t->probe_sets[row]) < queens)
            t->probe_sets[row] |= (uint16_t)(1U << naive_random(seed, LINES));
        t->wanted_rows[row] =
            row == ROWS - 1 || (queens < 9 && row / NQ_PLANE_TILE != 1 && !naive_random(seed, queens + 1));
        if (t->wanted_rows[row])
            count_naively(t, row);
    }
}

/* Some need a high part. */
static uint64_t weight_of(size_t cell)
{
    return cell * cell % 40009;
}

static void check_join(const trial *t, const nq_kernel *kernel, nq_join_kind kind, bool wide, nq_quarter *quarter)
{
    static nq_joiner joiner;
    nq_error error;
    int queens = nq_popcount(t->probes.rows.set);
    nq_split_tuning tuning = {.longest_list = queens % 2 ? 0 : 700}; /* which makes bands begin within a plane tile */
    nq_setup setup = {.kernel = kernel, .tuning = &tuning};
    nq_panel panel = {.members = 1,
                      .join = kind,
                      .centre = nq_centre_of(N, wide),
                      .areas = {{.rows = {LANE_ROWS, 0}}},
                      .lane_sets = t->lane_sets,
                      .probe_sets = t->probe_sets,
                      .lane_set_count = LANE_SETS,
                      .probe_set_count = ROWS};
    nq_join join = {&panel, quarter, t->probes, t->wanted_rows};
    joiner = (nq_joiner){0};
    nq_joiner_open(&joiner, &setup, N, SIZE_MAX); /* the panel keeps no lanes, so each join lays them out */
    must(nq_joiner_clear(&joiner, &joiner.pairs, CELLS, &error), &error);
    must(nq_joiner_clear(&joiner, &joiner.weights, CELLS, &error), &error);
    must(nq_join_pairs(&joiner, &join, &error), &error);
    size_t wrong = 0;
    nq_u128 expected = 0, total = 0;
    for (size_t cell = 0; cell < CELLS; cell++) {
        wrong += joiner.pairs.low[cell] != t->pairs[cell];
        nq_matrix_add(&joiner.weights, cell, weight_of(cell));
        expected += (nq_u128)t->pairs[cell] * weight_of(cell);
    }
    must(nq_join_weigh(&joiner, &join, &total, &error), &error);
    CHECK(!wrong && expected && total == expected, "join %d, wide %d, probes of %d queens: %zu wrong cells", (int)kind,
          wide, queens, wrong);
    nq_joiner_close(&joiner);
}

void check_cells(const nq_kernel *kernel)
{
    static trial t;
    static nq_quarter quarter;
    uint64_t seed = SEED;
    for (int queens = 0; queens <= NQ_MAX_QUEENS; queens++) {
        prepare(&t, queens, &seed);
        check_join(&t, kernel, NQ_JOIN_DENSE, false, &quarter);
        check_join(&t, kernel, NQ_JOIN_PLANES, true, &quarter);
        check_join(&t, kernel, NQ_JOIN_SPARSE, false, &quarter);
        check_join(&t, kernel, NQ_JOIN_SPARSE, true, &quarter);
    }
    nq_quarter_free(&quarter);
}
