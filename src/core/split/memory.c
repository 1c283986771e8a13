#include "core/split/memory.h"

#include "core/join/band.h"
#include "core/join/spread.h"
#include "core/split/tables.h"

enum { DESCENTS = 256, PLACEMENT_BYTES = 3 * sizeof(uint32_t) };

/* A pattern has a cell in both matrices, and each has a low and a high part. */
enum { CELL_BYTES = 4 * sizeof(uint16_t) };

/* A band has cells of its own, and for the plane join byte cells too. The most are a plane tile of the widest tree. */
enum { BAND_CELL_BYTES = sizeof(uint16_t) + sizeof(uint8_t), MOST_BAND_CELLS = NQ_PLANE_TILE * NQ_TREE_COLUMNS };

/* The dealer's subsets lie one behind the other in one list, and each is at most about two thirds of the one before. So
 * together they are three times as long as the first: 1 + 2/3 + 4/9 + ... A lane also has its diagonals. The same list
 * holds a band's probes, whose filtered copies shrink at least as fast. */
enum { LISTED_BYTES = 3 * PLACEMENT_BYTES + sizeof(uint64_t) + sizeof(uint16_t) };

/* The smaller colour is laid out once for each shift of a unit. But rows that can shift far lie close together, so
 * they have a small key, and few sets of columns have a key as small. However many shifts there are, they take no
 * more lanes than this many would with every set of columns. */
enum { FULL_SHIFTS = 3 };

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
        nq_masks masks = {.open = nq_low_bits(lines)};
        double ways = MARGIN / DESCENTS;
        for (int queen = 0; queen < queens && ways > 0; queen++) {
            uint32_t moves = nq_masks_moves(masks, ~0U);
            int spaces = NQ_MAX(queens - 1, 1), gap = (queen + 1) * (lines - 1) / spaces - queen * (lines - 1) / spaces;
            ways *= nq_popcount(moves);
            size.stored += queen < NQ_MIN(queens - 1, NQ_STORED_QUEENS) ? ways : 0;
            if (moves)
                masks = nq_masks_play(masks, nq_random_bit(&seed, moves), gap);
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

/* What one member of a family has. */
typedef struct {
    double lanes, few_lanes; /* of the larger colour, and of the smaller at all its shifts */
    double stored, cells;
    double listed; /* lanes or probes at once */
} member_size;

static member_size size_member(int n, int queens)
{
    double all = 0, usable = 0;
    if (n % 2 || queens % 2 == 0)
        count_sets(n, queens, &all, &usable);
    if (usable == 0)
        return (member_size){0};
    int lines = nq_lines(n, 0), shifts = (n - queens) / 2 + 1;
    quarter_size many = size_quarter(lines, (queens + 1) / 2), few = size_quarter(lines, (n - queens + 1) / 2);
    return (member_size){many.lanes * usable / all, NQ_MIN(shifts, FULL_SHIFTS) * few.lanes, many.stored + few.stored,
                         (usable + NQ_TILE) * (usable + NQ_TILE), many.lanes};
}

static double lane_bytes(int n)
{
    return (double)nq_page_bytes(n) / NQ_SLICE_LANES;
}

double nq_join_bytes(int n, double lanes, double colour_lanes, double stored, double cells)
{
    double listed = NQ_MIN(colour_lanes, NQ_DENSE_DEAL_LANES);
    double band_bytes = NQ_MIN(cells, MOST_BAND_CELLS) * BAND_CELL_BYTES;
    return lanes * lane_bytes(n) + stored * PLACEMENT_BYTES + listed * LISTED_BYTES + cells * CELL_BYTES + band_bytes;
}

/* A counter keeps its buffers from one stretch to the next, so each is taken at its largest over all layers. */
static member_size size_largest(int n, bool whole_family)
{
    member_size most = {0};
    for (int queens = (n + 1) / 2; queens <= n; queens++) {
        member_size size = size_member(n, queens);
        int members = whole_family ? nq_most_members(n, queens) : 1;
        if (members * (size.lanes + size.few_lanes) > most.lanes + most.few_lanes) {
            most.lanes = members * size.lanes;
            most.few_lanes = members * size.few_lanes;
        }
        double longest = nq_sparse_is_faster(n, queens) ? NQ_BAND_PROBES : NQ_DENSE_DEAL_LANES;
        most.listed = NQ_MAX(most.listed, NQ_MIN(members * size.listed, longest));
        most.stored = NQ_MAX(most.stored, size.stored);
        most.cells = NQ_MAX(most.cells, members * size.cells);
    }
    return most;
}

double nq_plain_board_bytes(int n)
{
    member_size most = size_largest(n, false);
    return nq_join_bytes(n, most.lanes + most.few_lanes, most.lanes, most.stored, most.cells);
}

/* A shape stands for two to four patterns, so both matrices together have fewer cells than there are patterns. */
uint64_t nq_split_thread_bytes(const nq_problem *problem)
{
    int n = problem->board.n;
    member_size most = size_largest(n, true);
    double outgrown = NQ_MIN(most.lanes * lane_bytes(n) / 2, 32e6); /* buffers that the allocator does not give back */
    return (uint64_t)(nq_join_bytes(n, 0, most.listed, most.stored, most.cells / 2) + outgrown) + nq_spare_bytes(n) +
           sizeof(nq_tables);
}

/* Up to N = 25 the tables are small, and a family is over so soon that a team would lose more by waiting at its end
 * than it saves. Teams are no larger than the cores that commonly share a level 3 cache. */
nq_sharing nq_split_sharing(const nq_problem *problem)
{
    enum { LEAST_SHARED_N = 26, TEAM_THREADS = 8, PARTLY_FILLED_BYTES = 1 << 20 };
    int n = problem->board.n;
    member_size most = size_largest(n, true);
    double repeats = n % 2 ? 1 : 1.25; /* an even board has lanes in one line more (shapes.h) */
    double bytes = repeats * (most.lanes + most.few_lanes) * lane_bytes(n) + PARTLY_FILLED_BYTES;
    double limit = n <= 28 ? 1.05e9 : n <= 30 ? 3e9 : bytes; /* a thread then fits in 1.5 GB, or in 4 */
    return (nq_sharing){n < LEAST_SHARED_N ? 1 : TEAM_THREADS, (uint64_t)NQ_MIN(bytes, limit)};
}
