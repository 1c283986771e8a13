#include "core/split/memory.h"

#include "core/split/colour.h"
#include "core/split/spread.h"

enum {
    DESCENTS = 2000,
    PLACEMENT_BYTES = 3 * sizeof(uint32_t),
    STACKED = 3,    /* lists on the scratch stack, in all: each filtered copy is up to two thirds of the one below */
    FULL_SHIFTS = 6 /* rows that can shift far have small keys, and so few columns: all shifts add up to this */
};

/* Evenly spread rows have about the most placements. This covers the other rows, the error of sampling, and what the
 * allocator keeps of buffers that have grown. */
static const double MARGIN = 1.5;

typedef struct {
    double lanes, stored; /* placements of the whole quarter, and of its stored levels */
} quarter_size;

static quarter_size size_quarter(int lines, int queens)
{
    quarter_size size = {0};
    uint64_t seed = 0;
    for (int descent = 0; descent < DESCENTS; descent++) {
        nq_front front = {.open = nq_low_bits(lines)};
        double ways = MARGIN / DESCENTS;
        for (int queen = 0; queen < queens && ways > 0; queen++) {
            uint32_t moves = nq_front_moves(front, ~0U);
            int spaces = NQ_MAX(queens - 1, 1), gap = (queen + 1) * (lines - 1) / spaces - queen * (lines - 1) / spaces;
            ways *= nq_popcount(moves);
            size.stored += queen < NQ_MIN(queens - 1, NQ_STORED_QUEENS) ? ways : 0;
            if (moves)
                front = nq_front_play(front, nq_random_member(&seed, moves), gap);
        }
        size.lanes += ways;
    }
    return size;
}

/* How many sets of even columns there are for so many queens, and how many leave them room with the widest rows. */
static void count_sets(int n, int queens, double *all, double *usable)
{
    int rows_spread = 0;
    for (int pass = 0; pass < 2; pass++)
        for (nq_line_set lines = {0, 0}; lines.set < 1U << nq_lines(n, 0); lines.set++) {
            if (nq_popcount(lines.set) != (queens + 1) / 2)
                continue;
            int spread = nq_widest_spread(n, lines, queens);
            rows_spread = NQ_MAX(rows_spread, spread);
            *all += pass;
            *usable += pass && nq_spreads_suffice(queens, rows_spread, spread);
        }
}

uint64_t nq_split_table_bytes(const nq_problem *problem)
{
    int n = problem->board.n, lines = nq_lines(n, 0);
    double lane_bytes = (double)nq_slice_bytes(n) / NQ_SLICE_LANES;
    /* Buffers are kept from one stretch to the next, so each counts at its largest. */
    double lanes = 0, stored = 0, few_bytes = 0, cells = 0;
    for (int queens = (n + 1) / 2; queens <= n; queens++) {
        double all = 0, usable = 0;
        if (n % 2 || queens % 2 == 0)
            count_sets(n, queens, &all, &usable);
        if (usable == 0)
            continue;
        quarter_size many = size_quarter(lines, (queens + 1) / 2), few = size_quarter(lines, (n - queens + 1) / 2);
        int shifts = 2 * queens == n ? 1 : (n - queens) / (1 + n % 2) + 1;
        lanes = NQ_MAX(lanes, many.lanes * usable / all);
        stored = NQ_MAX(stored, many.stored);
        double bytes = NQ_MIN(shifts, FULL_SHIFTS) * few.lanes * lane_bytes + shifts * few.stored * PLACEMENT_BYTES;
        few_bytes = NQ_MAX(few_bytes, bytes);
        cells = NQ_MAX(cells, (usable + NQ_TILE) * (usable + NQ_TILE));
    }
    double scratch = STACKED * NQ_MIN(lanes, NQ_TREE_LANES);
    return (uint64_t)(lanes * lane_bytes + (stored + scratch) * PLACEMENT_BYTES + few_bytes + cells * sizeof(uint16_t));
}
