/* Forsyth-Edwards Notation, for any N: "1Q2/3Q/Q3/2Q1 w - - 0 1". The rows come from the top, and a number stands for
 * so many free cells. Queens of either colour are placed queens, and the fields after the first mean nothing here. */
#include "boards/notations/notation.h"

static bool fits(const wchar_t *text)
{
    size_t first_row = wcsspn(text, L"0123456789QqKkRrBbNnPp");
    return first_row && text[first_row] == '/';
}

static nq_status read_row(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    while (!wcschr(L"/ \n\",", *source->at)) {
        int64_t free_cells;
        if (nq_source_take_number(source, &free_cells)) {
            for (; free_cells; free_cells--)
                NQ_TRY(nq_board_builder_add(b, NQ_CELL_FREE, err));
        } else if (*source->at == 'Q' || *source->at == 'q') {
            NQ_TRY(nq_board_builder_add(b, NQ_CELL_PLACED, err));
            nq_source_advance(source);
        } else {
            return nq_source_refuse(source, *source->at, "this FEN may hold queens, but no other piece", err);
        }
    }
    return nq_board_builder_end_row(b, err);
}

static nq_status read_fen(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    for (nq_source_skip(source, L" \n\","); *source->at; nq_source_skip(source, L" \n\",")) {
        do
            NQ_TRY(read_row(b, err));
        while (nq_source_take(source, L"/"));
        if (b->rows)
            return nq_board_builder_refuse_end(b, source->place, err);
        nq_source_skip_to(source, L"\n");
    }
    return NQ_OK;
}

const nq_notation nq_fen_notation = {fits, read_fen};
