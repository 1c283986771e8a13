#include "core/split/memory.h"

#include "core/join/matrix.h"
#include "core/join/spread.h"
#include "core/join/tree.h"

enum { DESCENTS = 2000, PLACEMENT_BYTES = 3 * sizeof(uint32_t) };

/* The dealer's piles lie one behind the other in one list, and each is at most about two thirds of the one before.
 * So together they are this many times as long as the first: 1 + 2/3 + 4/9 + ... */
enum { STACKED = 3 };

/* The smaller colour is laid out once for each shift of a unit. But rows that can shift far lie close together, so
 * they have a small key, and few sets of columns have a key as small. However many shifts there are, they take no
 * more lanes than this many would with every set of columns. */
enum { FULL_SHIFTS = 6 };

/* Sizes are sampled on evenly spaced rows, which have about the most placements. This factor allows for rows that have
 * more, for the error of sampling, and for what the allocator keeps of buffers that have grown. */
static const double MARGIN = 1.5;

typedef struct {
    double lanes, stored; /* placements of the whole quarter, and of its stored levels */
} quarter_size;

/* Estimates a quarter of so many lines each way, with its queens in evenly spaced rows. Each descent places queens at
 * random; the product of the numbers of choices on its way is, on average, the number of placements. */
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

/* For a colour with so many queens, counts the sets of even columns: all of them, and those that the spread rule
 * (spread.h) lets through when the rows are as far apart as rows can be. Only the latter get lanes and cells. */
static void count_sets(int n, int queens, double *all, double *usable)
{
    int rows_spread = 0;
    for (nq_line_set rows = {0, 0}; rows.set < 1U << nq_lines(n, 0); rows.set++)
        if (nq_popcount(rows.set) == (queens + 1) / 2)
            rows_spread = NQ_MAX(rows_spread, nq_widest_spread(n, rows, queens));
    for (nq_line_set columns = {0, 0}; columns.set < 1U << nq_lines(n, 0); columns.set++)
        if (nq_popcount(columns.set) == (queens + 1) / 2) {
            *all += 1;
            *usable += nq_spreads_suffice(queens, rows_spread, nq_widest_spread(n, columns, queens));
        }
}

double nq_split_bytes(int n, double lanes, double colour_lanes, double stored, double cells)
{
    double lane_bytes = (double)nq_slice_bytes(n) / NQ_SLICE_LANES,
           scratch = STACKED * NQ_MIN(colour_lanes, (1<<21));
    return lanes * lane_bytes + (stored + scratch) * PLACEMENT_BYTES + cells * sizeof(uint16_t);
}

uint64_t nq_split_table_bytes(const nq_problem *problem)
{
    int n = problem->board.n, lines = nq_lines(n, 0);
    /* A counter keeps its buffers from one stretch to the next. So each is taken at its largest over all numbers of
     * queens: the larger colour's lanes and stored levels, all of the smaller colour, and the cells of the matrix. */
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
        double bytes = nq_split_bytes(n, NQ_MIN(shifts, FULL_SHIFTS) * few.lanes, 0, shifts * few.stored, 0);
        few_bytes = NQ_MAX(few_bytes, bytes);
        cells = NQ_MAX(cells, (usable + NQ_TILE) * (usable + NQ_TILE));
    }
    return (uint64_t)(nq_split_bytes(n, lanes, lanes, stored, cells) + few_bytes);
}
