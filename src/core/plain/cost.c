#include "core/plain/cost.h"

#include "core/join/matrix.h"
#include "core/join/quarter.h"
#include "core/split/memory.h"

enum { SAMPLED_UNITS = 128, DESCENTS = 1024 };

/* A unit takes a fixed time, and some for each cell of its matrix and each placement of its four quarters. The search
 * takes some for each partial board that it visits. These are fitted to 700 random boards of N = 12 to 32. */
static const double UNIT_S = 3e-6, CELL_S = 0.5e-9, PLACEMENT_S = 12e-9, VISIT_S = 0.5e-9;

/* A shorter search is over before a counter of the split has tested itself and cleared its tables. */
static const double LEAST_SEARCH_S = 0.005;

/* With fewer the search always wins, and may be over sooner than an estimate of it. */
enum { LEAST_FREE_ROWS = 16 };

/* For the error of sampling, and for what the allocator keeps of buffers that have grown. */
static const double MARGIN = 1.5;

/* Where units differ in their rows, those that lie far apart have more placements than the ones that are sampled. */
static const double SCATTERED_MARGIN = 3;

/* Estimated numbers of placements on a quarter. */
typedef struct {
    double full;   /* with a queen in each of its rows */
    double most;   /* with the number of queens that gives most */
    double stored; /* in all levels that a quarter with that many rows keeps */
} quarter_size;

/* Sorts the unplaced rows that have cells of the colour, those with most first. Returns how many they are. */
static int order_rows(const nq_board *board, nq_colour_name colour, uint32_t rows, int *order)
{
    int count = 0, cells[NQ_MAX_N];
    for (rows &= nq_low_bits(board->n) & ~board->placed; rows; rows &= rows - 1) {
        int row = nq_lowest(rows), own = nq_popcount(board->allowed[row] & nq_cells_of(colour, row)), at = count;
        if (!own)
            continue;
        for (count++; at && cells[at - 1] < own; at--) {
            cells[at] = cells[at - 1];
            order[at] = order[at - 1];
        }
        cells[at] = own;
        order[at] = row;
    }
    return count;
}

/* Each descent places queens at random; the product of the numbers of choices on its way is, on average, the number of
 * placements. The rows have one parity. */
static quarter_size size_quarter(const nq_board *board, nq_colour_name colour, uint32_t rows, int descents,
                                 uint64_t *seed)
{
    int order[NQ_MAX_N], queens = order_rows(board, colour, rows, order);
    double level[NQ_MAX_LINES + 1] = {1};
    for (int descent = 0; descent < descents; descent++) {
        uint64_t columns = 0, sums = 0, differences = 0; /* bits column, row + column and 32 - row + column */
        double ways = 1.0 / descents;
        for (int queen = 0; queen < queens; queen++) {
            int row = order[queen];
            uint32_t moves = board->allowed[row] & nq_cells_of(colour, row) &
                             ~(uint32_t)(columns | sums >> row | differences >> (NQ_MAX_N - row));
            if (!moves)
                break;
            ways *= nq_popcount(moves);
            level[queen + 1] += ways;
            uint64_t column = nq_random_bit(seed, moves);
            columns |= column;
            sums |= column << row;
            differences |= column << (NQ_MAX_N - row);
        }
    }
    quarter_size size = {.full = level[queens]};
    for (int i = 0; i <= queens; i++) {
        size.most = NQ_MAX(size.most, level[i]);
        size.stored += i < queens && i <= NQ_STORED_QUEENS ? level[i] : 0;
    }
    return size;
}

static double unit_s(const nq_board *board, const nq_row_sets *sets, uint32_t dark_rows, int descents, uint64_t *seed)
{
    double cells = 1, placements = 0;
    for (int parity = 0; parity < 2; parity++) {
        uint32_t rows = nq_parity_lines(parity) & ~board->placed;
        /* A matrix is cut into whole tiles, which adds half a tile on average. */
        cells *= sets->choose[nq_popcount(nq_board_free_columns(board, parity))][nq_popcount(rows & dark_rows)] +
                 0.5 * NQ_TILE;
        placements += size_quarter(board, NQ_DARK, rows & dark_rows, descents, seed).full;
        placements += size_quarter(board, NQ_LIGHT, rows & ~dark_rows, descents, seed).full;
    }
    return UNIT_S + cells * CELL_S + placements * PLACEMENT_S;
}

double nq_plain_unit_s(const nq_board *board, const nq_row_sets *sets)
{
    int samples = (int)NQ_MIN(sets->count, SAMPLED_UNITS);
    uint64_t seed = 0;
    double sum_s = 0;
    for (int i = 0; i < samples; i++) {
        uint64_t unit = sets->count > SAMPLED_UNITS ? nq_random(&seed, sets->count) : (uint64_t)i;
        sum_s += unit_s(board, sets, nq_row_sets_at(sets, unit), SAMPLED_UNITS / samples, &seed);
    }
    return samples ? sum_s / samples : UNIT_S;
}

bool nq_plain_wins(const nq_board *board)
{
    if (board->n - nq_popcount(board->placed) < LEAST_FREE_ROWS)
        return false;
    double visits;
    nq_board_estimate(board, board->n, DESCENTS, &visits);
    double search_s = visits * VISIT_S;
    if (search_s < LEAST_SEARCH_S)
        return false;
    nq_row_sets sets;
    nq_row_sets_init(&sets, board);
    return (double)sets.count * nq_plain_unit_s(board, &sets) < search_s;
}

/* Each colour is taken at its largest, whichever rows it gets. That ignores the spread rule, which on an open board
 * rules the largest quarters out; there, the estimate for the whole board is the closer one. */
uint64_t nq_plain_table_bytes(const nq_problem *problem)
{
    const nq_board *board = &problem->board;
    nq_row_sets sets;
    nq_row_sets_init(&sets, board);
    if (!sets.count)
        return 0;
    uint64_t seed = 0;
    double margin = sets.count > 1 ? SCATTERED_MARGIN : MARGIN;
    double lanes[2] = {0}, stored = 0, cells = 1;
    for (int colour = NQ_DARK; colour <= NQ_LIGHT; colour++) {
        quarter_size even = size_quarter(board, (nq_colour_name)colour, nq_parity_lines(0), DESCENTS, &seed);
        quarter_size odd = size_quarter(board, (nq_colour_name)colour, nq_parity_lines(1), DESCENTS, &seed);
        lanes[colour] = margin * NQ_MAX(even.most, odd.most);
        stored += margin * NQ_MAX(even.stored, odd.stored);
    }
    for (int parity = 0; parity < 2; parity++) {
        int columns = nq_popcount(nq_board_free_columns(board, parity)),
            half = columns / 2; /* half of them make the most sets */
        cells *= sets.choose[columns][half] + NQ_TILE;
    }
    double bytes = nq_join_bytes(board->n, lanes[NQ_DARK] + lanes[NQ_LIGHT], NQ_MAX(lanes[NQ_DARK], lanes[NQ_LIGHT]),
                                 stored, cells);
    double board_bytes = nq_plain_board_bytes(board->n);
    return (uint64_t)NQ_MIN(bytes, board_bytes);
}
