#include "core/join/quarter.h"

#include <assert.h>
#include <stdlib.h>

/* The number of the diagonal on which row + column, or column - row + n - 1, is `twice` or one more. */
static uint8_t diagonal_of(int n, int twice, int first)
{
    return (uint8_t)(twice >= 0 && twice < 2 * n ? first + twice / 2 : 2 * n);
}

static uint32_t footprint_of(nq_centre centre, int diagonal)
{
    return diagonal < 2 * centre.n ? nq_footprint_of(centre, UINT64_C(1) << diagonal) : 0;
}

/* The quarter's columns in which some of these rows of the board can take a queen. */
static unsigned reach(const nq_quarter *quarter, uint32_t rows)
{
    const nq_board *board = quarter->board;
    return board ? nq_lines_of(nq_board_reach(board, rows & ~board->placed), quarter->column_parity).set
                 : nq_low_bits(quarter->width);
}

/* Returns whether the queen's squares are as they were. */
static bool describe_squares(nq_quarter *quarter, int queen, int line)
{
    int n = quarter->centre.n, row = 2 * line + quarter->row_parity;
    nq_square *squares = quarter->square[queen];
    bool alone = queen % 2 == 0 && queen == quarter->queens - 1; /* in its digit */
    uint64_t old_code = squares[1].code;
    for (int x = 0; x < quarter->width; x++) {
        int column = 2 * x + quarter->column_parity;
        uint8_t sum = diagonal_of(n, column + row + quarter->shift, 0);
        uint8_t difference = diagonal_of(n, column - row - quarter->shift + n - 1, n);
        squares[x] = (nq_square){(uint64_t)(x + alone) << NQ_QUEEN_BITS * queen, sum, difference};
        quarter->footprint[queen][x] = footprint_of(quarter->centre, sum) | footprint_of(quarter->centre, difference);
    }
    bool same = quarter->row[queen] == line && squares[1].code == old_code;
    quarter->row[queen] = line;
    quarter->allowed[queen] = reach(quarter, 1U << row);
    return same;
}

static void describe_queens(nq_quarter *quarter, unsigned rows)
{
    for (int queen = 0; queen < quarter->queens; queen++) {
        int line = nq_highest(rows);
        rows ^= 1U << line;
        if (!describe_squares(quarter, queen, line))
            quarter->stored = NQ_MIN(quarter->stored, queen);
    }
}

/* Level 0 is the empty placement. */
static bool start_levels(nq_quarter *quarter, int n)
{
    nq_placements *empty = &quarter->level[0];
    if (!nq_placements_reserve(empty, 1))
        return false;
    empty->footprint[0] = empty->code[0] = empty->tag[0] = 0;
    quarter->sublists = calloc((size_t)1 << nq_lines(n, 0), sizeof *quarter->sublists);
    if (quarter->sublists)
        quarter->sublists[0].end = 1;
    return quarter->sublists != NULL;
}

bool nq_quarter_load(nq_quarter *quarter, nq_level_grower grow, nq_centre centre, nq_area area)
{
    int n = centre.n;
    nq_line_set rows = area.rows;
    if (!quarter->sublists && !start_levels(quarter, n))
        return false;
    if (quarter->board)
        rows.set &= ~nq_lines_of(quarter->board->placed, rows.parity).set;
    int queens = nq_popcount(rows.set);
    assert(queens <= NQ_MAX_QUEENS);
    if (rows.parity != quarter->row_parity || area.column_parity != quarter->column_parity ||
        area.shift != quarter->shift || centre.wide != quarter->centre.wide)
        quarter->stored = 0;
    quarter->centre = centre;
    quarter->width = nq_lines(n, area.column_parity);
    quarter->row_parity = rows.parity;
    quarter->column_parity = area.column_parity;
    quarter->shift = area.shift;
    quarter->queens = queens;
    quarter->usable = reach(quarter, nq_parity_lines(rows.parity));
    assert(queens <= nq_popcount(quarter->usable));
    quarter->digits = NQ_MAX((queens + 1) / 2, 1);
    describe_queens(quarter, rows.set);
    int wanted = NQ_MIN(NQ_MAX(queens - 1, 0), NQ_STORED_QUEENS);
    for (quarter->stored = NQ_MIN(quarter->stored, wanted); quarter->stored < wanted; quarter->stored++)
        if (!grow(quarter, quarter->stored + 1))
            return false;
    return true;
}

void nq_quarter_free(nq_quarter *quarter)
{
    for (size_t i = 0; i < NQ_LENGTH(quarter->level); i++)
        nq_placements_free(&quarter->level[i]);
    free(quarter->sublists);
    *quarter = (nq_quarter){0};
}
