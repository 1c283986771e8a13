#include "cli/output/unsolvable.h"

#include "cli/output/say.h"
#include "core/board.h"

static bool note_attack(const nq_puzzle *board, int first)
{
    nq_queen pair[2];
    bool found = nq_puzzle_find_attack(board, pair);
    if (found)
        nq_say("%s, so there is no solution", nq_attack_text(pair, first).text);
    return found;
}

/* Looks for a row or a column in which no cell is allowed. */
static bool note_closed_line(const nq_board *board, int first, const char *why, const char *advice)
{
    uint32_t rows = 0, columns = nq_low_bits(board->n) & ~nq_board_reach(board, UINT32_MAX);
    for (int row = 0; row < board->n; row++)
        rows |= board->allowed[row] ? 0 : 1U << row;
    if (rows || columns)
        nq_say("the whole of %s %d (from %d) is %s, so there is no solution%s", rows ? "row" : "column",
               nq_lowest(rows ? rows : columns) + first, first, why, advice);
    return rows || columns;
}

static bool note_closed_lines(const nq_puzzle *puzzle, int first)
{
    nq_board board = nq_board_empty(puzzle->n);
    bool has_free = false, has_forbidden = false;
    for (int row = 0; row < board.n; row++) {
        board.allowed[row] &= ~puzzle->forbidden[row];
        has_free |= board.allowed[row] & ~puzzle->queens[row];
        has_forbidden |= puzzle->forbidden[row];
    }
    if (note_closed_line(&board, first, "forbidden",
                         has_free ? "" : "; if x stands for a free cell here, add --cells Qx"))
        return true;
    for (int row = 0; row < board.n; row++) {
        if (puzzle->queens[row] & puzzle->forbidden[row]) {
            nq_say("the queen of row %d (from %d) stands on a forbidden cell, so there is no solution", row + first,
                   first);
            return true;
        }
        if (puzzle->queens[row])
            nq_board_place(&board, row, nq_lowest(puzzle->queens[row]));
    }
    return note_closed_line(&board, first, has_forbidden ? "attacked or forbidden" : "attacked", "");
}

/* The dark queens of even rows and the light queens of odd rows must fill the even columns between them. */
static void note_unfit_dark_rows(const nq_options *options, int n)
{
    int odd = 0;
    for (int i = 0; i < options->dark_rows.count; i++)
        odd += options->dark_rows.items[i] % 2;
    int even = options->dark_rows.count - odd;
    if (even - odd != n % 2)
        nq_say("%d of the dark rows (from 0) are even and %d odd, so there is no solution: an %s", even, odd,
               n % 2 ? "odd N needs one more even row than odd ones" : "even N needs as many of each");
}

void nq_note_if_unsolvable(const nq_options *options, const nq_puzzle *board)
{
    /* Queens that attack each other do so on every board of a range. The other reasons hold for one N. */
    if (note_attack(board, options->one_based) || options->first_n != options->last_n)
        return;
    if (!note_closed_lines(board, options->one_based) && options->dark_rows.count)
        note_unfit_dark_rows(options, board->n);
}
