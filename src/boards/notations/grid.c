/* A character for each cell, row by row: ".Q..", "0 1 0 0" or, as in JSON, [".Q.."] and [".", "Q", ".", "."]. */
#include <wctype.h>

#include "boards/notations/notation.h"

enum { ELLIPSIS = 0x2026 }; /* which word processors make of three dots */

static const wchar_t QUEENS[] = L"Qq\u2655\u265b", FREE_CELLS[] = L".\u20260_-\u00b7\u25a1";

/* What the characters of a file without --cells mean. One of them at most is the free cell: next to '.', a '0' could as
 * well be a queen or a hole. */
typedef struct {
    wchar_t free;      /* 0 until the first has come */
    bool any_is_free;  /* next to Q, and with no usual free cell about, whatever else there is must be that */
    bool one_is_queen; /* there is no Q */
    bool x_forbids;    /* it may be the queen where nothing else is, but not among dots */
} guess;

static guess guess_from(const wchar_t *text)
{
    bool has_queen = wcspbrk(text, QUEENS) || wcsstr(text, L"\\u265"), has_free = wcspbrk(text, FREE_CELLS);
    return (guess){.any_is_free = has_queen && !has_free,
                   .one_is_queen = !has_queen,
                   .x_forbids = has_queen || !has_free || wcspbrk(text, L".\u20261")};
}

/* Each of these two is false if the character is no cell. */
static bool guess_cell(guess *g, wchar_t c, nq_cell *cell)
{
    *cell = wcschr(QUEENS, c) || (c == '1' && g->one_is_queen) ? NQ_CELL_PLACED
            : c == 'x' || c == 'X'                             ? NQ_CELL_FORBIDDEN
                                                               : NQ_CELL_FREE;
    if (*cell != NQ_CELL_FREE)
        return *cell == NQ_CELL_PLACED || g->x_forbids;
    if (!g->free && (wcschr(FREE_CELLS, c) || (g->any_is_free && c != NQ_BAD_CHARACTER)))
        g->free = c;
    return c == g->free;
}

static bool look_up_cell(const wchar_t *alphabet, wchar_t c, nq_cell *cell)
{
    const wchar_t *found = wcschr(alphabet, c);
    if (!found)
        found = wcschr(alphabet, (wchar_t)(iswupper(c) ? towlower(c) : towupper(c)));
    if (found)
        *cell = (nq_cell)(found - alphabet);
    return found;
}

/* JSON may write a character as \u265b. This moves to the last of those digits, and gives the character. */
static wchar_t take_escape(nq_source *source)
{
    wchar_t digits[5] = {0};
    nq_source_advance(source);
    for (int i = 0; i < 4 && (i ? *source->at : *source->at == 'u'); i++) {
        nq_source_advance(source);
        digits[i] = *source->at;
    }
    wchar_t c = wcsspn(digits, L"0123456789abcdefABCDEF") == 4 ? (wchar_t)wcstol(digits, NULL, 16) : 0;
    return c ? c : '\\';
}

static nq_status read_cell(nq_board_builder *b, guess *g, wchar_t c, nq_error *err)
{
    const wchar_t *alphabet = b->reading.cells;
    int repeats = c == ELLIPSIS && !wcschr(alphabet, c) ? 3 : 1;
    c = repeats > 1 ? '.' : c;
    nq_cell cell;
    if (!(*alphabet ? look_up_cell(alphabet, c, &cell) : guess_cell(g, c, &cell)))
        return nq_source_refuse(b->source, c,
                                *alphabet ? "it is not one of --cells"
                                          : "if it is a cell, name the characters for placed, free and forbidden with "
                                            "--cells; the usual ones are --cells 'Q.x'",
                                err);
    while (repeats--)
        NQ_TRY(nq_board_builder_add(b, cell, err));
    return NQ_OK;
}

static nq_status read_grid(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    const wchar_t *alphabet = b->reading.cells;
    guess g = guess_from(source->at);
    g.free = alphabet[0] ? alphabet[NQ_CELL_FREE] : 0;
    int cells_at_quote = 0;
    for (wchar_t c; (c = *source->at); nq_source_advance(source)) {
        if (c == g.free) { /* most cells are */
            NQ_TRY(nq_board_builder_add(b, NQ_CELL_FREE, err));
            continue;
        }
        nq_punctuation kind =
            *alphabet && wcschr(alphabet, c) ? NQ_NO_PUNCTUATION : nq_punctuation_of(c, &source->open_brackets);
        if (kind == NQ_NO_PUNCTUATION)
            NQ_TRY(read_cell(b, &g, c == '\\' && source->open_brackets ? take_escape(source) : c, err));
        /* In an array, a string of several cells is a row. */
        if (kind == NQ_ROW_END || (c == '"' && source->open_brackets && b->cells > cells_at_quote + 1))
            NQ_TRY(nq_board_builder_end_row(b, err));
        if (kind == NQ_ROW_END || c == '"')
            cells_at_quote = b->cells;
    }
    return NQ_OK;
}

static bool fits(const wchar_t *text)
{
    (void)text;
    return true;
}

const nq_notation nq_grid_notation = {fits, read_grid};
