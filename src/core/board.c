#include "core/board.h"

#include <stdlib.h>
#include <string.h>

nq_board nq_board_empty(int n)
{
    nq_board board = {.n = n};
    for (int row = 0; row < n; row++)
        board.allowed[row] = nq_low_bits(n);
    return board;
}

void nq_board_place(nq_board *board, int row, int column)
{
    uint32_t queen = 1U << column;
    for (int r = 0; r < board->n; r++) {
        int distance = abs(r - row);
        board->allowed[r] &= distance ? ~(queen | queen << distance | queen >> distance) : queen;
    }
    board->placed |= 1U << row;
}

void nq_board_settle(nq_board *board)
{
    uint32_t once, placed_before;
    do {
        placed_before = board->placed;
        uint32_t twice = once = 0;
        for (int row = 0; row < board->n; row++) {
            twice |= once & board->allowed[row];
            once |= board->allowed[row];
        }
        for (int row = 0; row < board->n; row++) {
            uint32_t cells = board->allowed[row], forced = nq_popcount(cells) == 1 ? cells : cells & ~twice;
            if (forced && !(board->placed >> row & 1))
                nq_board_place(board, row, nq_lowest(forced));
        }
    } while (board->placed != placed_before);
    if (once != nq_low_bits(board->n) || nq_board_has_empty_row(board))
        *board = (nq_board){.n = board->n};
}

bool nq_board_has_empty_row(const nq_board *board)
{
    for (int row = 0; row < board->n; row++)
        if (!board->allowed[row])
            return true;
    return false;
}

uint32_t nq_board_reach(const nq_board *board, uint32_t rows)
{
    uint32_t columns = 0;
    for (rows &= nq_low_bits(board->n); rows; rows &= rows - 1)
        columns |= board->allowed[nq_lowest(rows)];
    return columns;
}

/* Knuth's estimator: the product of the numbers of choices along a random descent is unbiased. */
double nq_board_estimate(const nq_board *board, int rows, int descents, double *visited)
{
    uint64_t seed = 0;
    double ends = 0, inner = 0;
    for (int descent = 0; descent < descents; descent++) {
        nq_masks masks = {.open = nq_low_bits(board->n)};
        double ways = 1;
        for (int row = 0; row < rows && ways > 0; row++) {
            uint32_t moves = nq_masks_moves(masks, board->allowed[row]);
            inner += ways;
            ways *= nq_popcount(moves);
            if (moves)
                masks = nq_masks_play(masks, nq_random_bit(&seed, moves), 1);
        }
        ends += ways;
    }
    if (visited)
        *visited = inner / descents;
    return ends / descents;
}

bool nq_solution_is_least(const uint8_t *columns, int n)
{
    uint8_t rows[NQ_MAX_N] = {0};
    for (int row = 0; row < n; row++)
        rows[columns[row]] = (uint8_t)row;
    for (int image = 1; image < 8; image++) {
        const uint8_t *source = image & 4 ? rows : columns;
        int order = 0;
        for (int row = 0; row < n && !order; row++) {
            int column = source[image & 2 ? n - 1 - row : row];
            order = (image & 1 ? n - 1 - column : column) - columns[row];
        }
        if (order < 0)
            return false;
    }
    return true;
}
