#include "cli/input/board_builder.h"

#include "cli/input/encoding.h"

static nq_status add_cell(nq_board_builder *b, char cell, nq_error *err)
{
    int n = b->board->n;
    if (b->rows && b->rows == n)
        return nq_fail_in_board(b, err, "a board of %d columns has only %d rows, and a file only one board", n, n);
    if (b->rows && b->cells == n)
        return nq_fail_in_board(b, err, "this row is longer than the first, which has %d cells", n);
    if (b->cells == b->wanted)
        return nq_fail_in_board(b, err, "this row has more cells than N=%d", b->wanted);
    if (b->cells == NQ_MAX_N)
        return nq_fail_in_board(b, err, "this row has more than %d cells, the largest N", NQ_MAX_N);
    b->board->cells[b->rows * n + b->cells++] = cell;
    return NQ_OK;
}

/* The cells that a character stands for, or NULL. */
static const char *cells_of(wchar_t character)
{
    switch (character) {
    case '.':
        return ".";
    case 0x2026: /* the ellipsis that word processors make of three dots */
        return "...";
    case 'Q':
    case 'q':
    case 0x2655: /* the chess queens */
    case 0x265b:
        return "Q";
    case 'x':
    case 'X':
        return "x";
    default:
        return NULL;
    }
}

static nq_status fail_character(const nq_board_builder *b, wchar_t character, nq_error *err)
{
    static const char cells[] = "a cell is Q (placed), . (free) or x (forbidden)";
    if (character == NQ_BAD_CHARACTER || character == 0)
        return nq_fail_in_board(
            b, err, "%s", "this is not text in UTF-8, nor in UTF-16 with a byte order mark; save the file as UTF-8");
    if (character > ' ' && character <= '~')
        return nq_fail_in_board(b, err, "unknown character '%c'; %s", (char)character, cells);
    return nq_fail_in_board(b, err, "unknown character U+%04X; %s", (unsigned)character, cells);
}

nq_status nq_board_builder_add(nq_board_builder *b, wchar_t character, nq_error *err)
{
    const char *cells = cells_of(character);
    if (!cells)
        return fail_character(b, character, err);
    for (; *cells; cells++)
        NQ_TRY(add_cell(b, *cells, err));
    return NQ_OK;
}

nq_status nq_board_builder_end_row(nq_board_builder *b, nq_error *err)
{
    if (!b->cells)
        return NQ_OK;
    if (b->rows && b->cells != b->board->n)
        return nq_fail_in_board(b, err, "this row has %d cells, but the first has %d", b->cells, b->board->n);
    if (b->wanted >= 0 && b->cells != b->wanted)
        return nq_fail_in_board(b, err, "this row has %d cells, but N=%d", b->cells, b->wanted);
    b->board->n = b->cells;
    b->cells = 0;
    b->rows++;
    b->last_line = b->line;
    return NQ_OK;
}

nq_status nq_board_builder_finish(nq_board_builder *b, nq_error *err)
{
    NQ_TRY(nq_board_builder_end_row(b, err));
    b->line = b->last_line + 1;
    b->column = 1;
    if (!b->rows && b->wanted)
        return nq_fail_in_board(b, err, "%s", "there is no board in it");
    if (b->rows < b->board->n)
        return nq_fail_in_board(b, err, "the board ends after %d rows, but has %d columns", b->rows, b->board->n);
    return NQ_OK;
}
