#include "core/problem.h"

#include <string.h>

static nq_status apply_cells(nq_board *board, const char *cells, nq_error *err)
{
    int n = board->n;
    if (strlen(cells) != (size_t)n * n)
        return nq_fail(err, NQ_ERR_INPUT, "the board has %zu cells, but N=%d needs %d", strlen(cells), n, n * n);
    for (int i = 0; i < n * n; i++) {
        if (cells[i] == 'Q' || cells[i] == 'q')
            nq_board_place(board, i / n, i % n);
        else if (cells[i] == 'x' || cells[i] == 'X')
            board->allowed[i / n] &= ~(1U << i % n);
        else if (cells[i] != '.')
            return nq_fail(err, NQ_ERR_INPUT, "the cell in row %d, column %d is none of 'Q', '.' and 'x'", i / n,
                           i % n);
    }
    return NQ_OK;
}

static nq_status apply_dark_rows(nq_board *board, const int *rows, int count, nq_error *err)
{
    if (count < 0 || !rows)
        return nq_fail(err, NQ_ERR_INPUT, "the dark rows have a count of %d, and %s", count,
                       rows ? "that is below 0" : "no numbers");
    uint32_t dark = 0;
    for (int i = 0; i < count; i++) {
        if (rows[i] < 0 || rows[i] >= board->n)
            return nq_fail(err, NQ_ERR_INPUT, "dark row %d is not on a board of N=%d, whose rows count from 0", rows[i],
                           board->n);
        if (dark >> rows[i] & 1)
            return nq_fail(err, NQ_ERR_INPUT, "dark row %d is given twice", rows[i]);
        dark |= 1U << rows[i];
    }
    for (int row = 0; row < board->n; row++)
        board->allowed[row] &= nq_cells_of(dark >> row & 1 ? NQ_DARK : NQ_LIGHT, row);
    return NQ_OK;
}

bool nq_board_is_restricted(const nq_board *board)
{
    nq_board empty = nq_board_empty(board->n);
    return memcmp(board->allowed, empty.allowed, sizeof empty.allowed) != 0;
}

nq_status nq_board_from_query(const nq_query *query, nq_board *board, nq_error *err)
{
    int n = query->n;
    if (n < 0 || n > NQ_MAX_N)
        return nq_fail(err, NQ_ERR_INPUT, "N must be in 0..%d, not %d", NQ_MAX_N, n);
    if (query->prefix_length < 0 || query->prefix_length > n)
        return nq_fail(err, NQ_ERR_INPUT, "a prefix of %d queens does not fit N=%d", query->prefix_length, n);
    if (query->prefix_length && !query->prefix)
        return nq_fail(err, NQ_ERR_INPUT, "the prefix has a length but no columns");
    if (query->unique && (query->board || query->prefix_length || query->dark_row_count))
        return nq_fail(err, NQ_ERR_INPUT,
                       "unique solutions cannot be restricted to a prefix, a board or dark rows: "
                       "a solution that fits need not fit when it is turned or mirrored");
    *board = nq_board_empty(n);
    if (query->board)
        NQ_TRY(apply_cells(board, query->board, err));
    if (query->dark_row_count)
        NQ_TRY(apply_dark_rows(board, query->dark_rows, query->dark_row_count, err));
    for (int row = 0; row < query->prefix_length; row++) {
        if (query->prefix[row] < 0 || query->prefix[row] >= n)
            return nq_fail(err, NQ_ERR_INPUT, "prefix column %d is outside 0..%d", query->prefix[row], n - 1);
        nq_board_place(board, row, query->prefix[row]);
    }
    if (nq_board_is_restricted(board))
        nq_board_settle(board);
    return NQ_OK;
}
