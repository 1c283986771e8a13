#include "core/join/quarter.h"

#include <assert.h>
#include <stdlib.h>

/* The bit of a diagonal among those nearest the centre, or 0. */
static uint32_t central_bit(int n, int diagonal)
{
    unsigned bit = diagonal - (n / 2 - NQ_FOOTPRINT_BITS / 4);
    return bit < NQ_FOOTPRINT_BITS / 2 ? 1U << bit : 0;
}

/* Fewer digits mean fewer look-ups for each probe, but larger tables to fill for each slice.
 * A stored level has no tag to hold digits in, so its queens must all be in the digits of the code. */
static void choose_digits(nq_quarter *quarter)
{
    static const uint8_t sizes[NQ_MAX_QUEENS + 1][NQ_MAX_DIGITS + 1] = {
        {0},       {1},       {2},          {2, 1},       {2, 2},          {3, 2},         {3, 3},
        {3, 2, 2}, {3, 3, 2}, {3, 3, 2, 1}, {3, 3, 2, 2}, {3, 3, 2, 2, 1}, {3, 3, 2, 2, 2}};
    const uint8_t *size = sizes[quarter->queens];
    quarter->digits = 0;
    do {
        int end = quarter->first_queen[quarter->digits] + size[quarter->digits];
        quarter->first_queen[++quarter->digits] = end;
    } while (size[quarter->digits]);
    assert(quarter->digits <= NQ_CODE_DIGITS || quarter->first_queen[NQ_CODE_DIGITS] == NQ_STORED_QUEENS);
}

/* The quarter's columns in which some of these rows of the board can take a queen. */
static unsigned reach(const nq_quarter *quarter, uint32_t rows)
{
    const nq_board *board = quarter->board;
    return board ? nq_lines_of(nq_board_reach(board, rows & ~board->placed), quarter->column_parity).set
                 : nq_low_bits(quarter->width);
}

/* Returns whether the queen's squares are as they were. */
static bool describe_squares(nq_quarter *quarter, int queen, int line, uint64_t place_value, int offset)
{
    int n = quarter->n, row = 2 * line + quarter->row_parity;
    nq_square *squares = quarter->square[queen];
    uint64_t old_code = squares[1].code;
    for (int x = 0; x < quarter->width; x++) {
        int column = 2 * x + quarter->column_parity, sum = (row + column) / 2, difference = (row - column + n - 1) / 2;
        squares[x] = (nq_square){.code = (x + offset) * place_value,
                                 .footprint = central_bit(n, sum) | central_bit(n, difference) << NQ_FOOTPRINT_BITS / 2,
                                 .sum = (uint8_t)sum,
                                 .difference = (uint8_t)(n + difference)};
    }
    bool same = quarter->row[queen] == line && squares[1].code == old_code;
    quarter->row[queen] = line;
    quarter->allowed[queen] = reach(quarter, 1U << row);
    return same;
}

static void describe_queens(nq_quarter *quarter, unsigned rows)
{
    for (int digit = 0; digit < quarter->digits; digit++) {
        int first = quarter->first_queen[digit], end = quarter->first_queen[digit + 1];
        uint64_t place_value = UINT64_C(1) << nq_digit_shift(digit);
        for (int queen = first; queen < end; queen++, place_value *= quarter->width) {
            int line = nq_highest(rows);
            rows ^= 1U << line;
            if (!describe_squares(quarter, queen, line, place_value, end - first == 1))
                quarter->stored = NQ_MIN(quarter->stored, queen);
        }
    }
}

/* Level 0 is the empty placement. */
static bool start_levels(nq_quarter *quarter, int n)
{
    nq_placements *empty = &quarter->level[0];
    if (!nq_placements_reserve(empty, 1))
        return false;
    empty->footprint[0] = empty->code[0] = empty->tag[0] = 0;
    quarter->groups = calloc((size_t)1 << nq_lines(n, 0), sizeof *quarter->groups);
    if (quarter->groups)
        quarter->groups[0].end = 1;
    return quarter->groups != NULL;
}

bool nq_quarter_load(nq_quarter *quarter, nq_level_grower grow, int n, nq_line_set rows, int column_parity)
{
    if (!quarter->groups && !start_levels(quarter, n))
        return false;
    if (quarter->board)
        rows.set &= ~nq_lines_of(quarter->board->placed, rows.parity).set;
    int queens = nq_popcount(rows.set);
    assert(queens <= NQ_MAX_QUEENS);
    if (rows.parity != quarter->row_parity || column_parity != quarter->column_parity)
        quarter->stored = 0;
    quarter->n = n;
    quarter->width = nq_lines(n, column_parity);
    quarter->row_parity = rows.parity;
    quarter->column_parity = column_parity;
    quarter->queens = queens;
    quarter->usable = reach(quarter, nq_parity_lines(rows.parity));
    assert(queens <= nq_popcount(quarter->usable));
    choose_digits(quarter);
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
    free(quarter->groups);
    *quarter = (nq_quarter){0};
}
