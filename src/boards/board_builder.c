#include "boards/board_builder.h"

#include "base/text.h"

nq_status nq_board_builder_set_n(nq_board_builder *b, int64_t n, nq_error *err)
{
    if (n > NQ_MAX_N)
        return nq_fail_in_board(b, err, "N must be in 0..%d, not %" PRId64, NQ_MAX_N, n);
    if (b->reading.n >= 0 && n != b->reading.n)
        return nq_fail_in_board(b, err, "this board is for N=%d, but N=%d", (int)n, b->reading.n);
    b->reading.n = (int)n;
    return NQ_OK;
}

void nq_board_builder_infer_n(nq_board_builder *b, int width)
{
    if (b->reading.n < 0) {
        b->reading.n = width;
        b->n_is_of_first_row = true;
    }
}

nq_status nq_board_builder_refuse_end(const nq_board_builder *b, nq_place place, nq_error *err)
{
    return nq_fail_at(b->source, place, err, nq_misfit_status(b), "the board ends after %d row%s, but has %d columns",
                      b->rows, nq_plural(b->rows), b->reading.n);
}

nq_status nq_board_builder_refuse_cell(const nq_board_builder *b, nq_error *err)
{
    int n = b->reading.n;
    if (b->boards && !b->reading.is_list)
        return nq_fail_in_board(b, err, "a board of %d columns has only %d rows, and a file only one board", n, n);
    if (n < 0)
        return nq_fail_in_board(b, err, "this row has more than %d cells, the largest N", NQ_MAX_N);
    return b->n_is_of_first_row ? nq_fail_in_board(b, err, "this row is longer than the first, which has %d cells", n)
                                : nq_fail_in_board(b, err, "this row has more cells than N=%d", n);
}

nq_status nq_board_builder_end_board(nq_board_builder *b, uint64_t line, nq_error *err)
{
    if (b->boards++ && !b->reading.is_list)
        return nq_fail_at(
            b->source, ((nq_place){line, 1}), err, NQ_ERR_INPUT, "%s",
            "this is a second board, and --board takes one; 'check' reads a list, and --cells a grid of digits");
    b->board.n = b->reading.n;
    for (int row = 0; row < b->board.n; row++)
        if (!b->board.lines[row])
            b->board.lines[row] = line;
    nq_status status = b->reading.take(b->reading.context, &b->board, err);
    b->board = (nq_diagram){0};
    b->rows = 0;
    return status;
}

nq_status nq_board_builder_end_row(nq_board_builder *b, nq_error *err)
{
    if (!b->cells) {
        b->board.gaps |= b->rows ? 1U << b->rows : 0;
        return NQ_OK;
    }
    nq_board_builder_infer_n(b, b->cells);
    if (b->cells != b->reading.n)
        return nq_fail_in_board(b, err, "this row has %d cell%s, but %s%d", b->cells, nq_plural(b->cells),
                                b->n_is_of_first_row ? "the first has " : "N=", b->reading.n);
    b->cells = 0;
    b->board.lines[b->rows++] = b->source->place.line;
    return b->rows == b->reading.n ? nq_board_builder_end_board(b, 0, err) : NQ_OK;
}

nq_status nq_board_builder_finish(nq_board_builder *b, nq_error *err)
{
    if (b->source->open_brackets)
        return nq_fail_in_board(b, err, "%s", "the file ends before its brackets are closed");
    NQ_TRY(nq_board_builder_end_row(b, err));
    return b->rows ? nq_board_builder_refuse_end(b, (nq_place){b->board.lines[b->rows - 1] + 1, 1}, err) : NQ_OK;
}
