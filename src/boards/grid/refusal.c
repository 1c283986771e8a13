#include "boards/grid/refusal.h"

static char shown(wchar_t c, char otherwise)
{
    return (char)(c > ' ' && c <= '~' && c != '\'' ? c : otherwise);
}

/* --cells can name three characters, so it helps only with one that is unknown, or with two in a grid of no others. */
static nq_phrase advice_on(const nq_attempt *grid, wchar_t c)
{
    const nq_legend *legend = &grid->legend;
    nq_phrase out = {"a grid has one character for a queen, one for a free cell, and x for a forbidden one"};
    bool has_queens = legend->counts[NQ_CELL_PLACED], has_frees = legend->counts[NQ_CELL_FREE];
    if (*legend->given)
        return (nq_phrase){"it is not one of --cells"};
    if ((legend->has_two_unknowns && has_queens && has_frees) || (legend->counts[NQ_CELL_FORBIDDEN] && has_queens))
        return out;
    char queen = legend->one_is_queen && has_queens ? '1' : 'Q', free = shown(legend->free, '.');
    char third = shown(c, 'x');
    if (grid->dialect.comments_are_cells && c == '#')
        snprintf(out.text, sizeof out.text,
                 "# begins a comment; if it is a cell here, say so with --cells, as in --cells '%c%c#'", queen, free);
    else
        snprintf(out.text, sizeof out.text,
                 "if it is a cell, name the characters for placed, free and forbidden with --cells, as in --cells "
                 "'%c%c%.*s'",
                 has_queens || legend->counts[NQ_CELL_UNKNOWN] != (size_t)grid->n ? queen : third, free,
                 has_queens || legend->counts[NQ_CELL_UNKNOWN] != (size_t)grid->n, &third);
    return out;
}

static nq_status refuse_character(nq_reader *r, const nq_attempt *grid, nq_error *err)
{
    const wchar_t *cell = r->grid->cells;
    while (nq_legend_meaning(&grid->legend, *cell) != NQ_CELL_UNKNOWN)
        cell++;
    nq_place row = r->grid->places[(cell - r->grid->cells) / grid->n];
    const wchar_t *chars = nq_text_at(&r->text, row.offset), *found = wcschr(chars, *cell);
    /* In a list, a single one is a slip, and so is any after a board without it. Otherwise it is a notation. */
    bool is_slip = r->reading.is_list && (r->board.line || grid->legend.counts[NQ_CELL_UNKNOWN] == 1);
    return nq_text_refuse(&r->text, nq_text_move(&r->text, row, found ? found - chars : 0),
                          is_slip ? NQ_ERR_CHECK : NQ_ERR_INPUT,
                          is_slip ? "it is neither a queen nor a free cell" : advice_on(grid, *cell).text, err);
}

nq_status nq_refuse_grid(nq_reader *r, const nq_attempt *grid, nq_error *err)
{
    int n = grid->n;
    const char *why = grid->legend.has_empty_field ? "; in a table every field is a cell, even if it is empty" : "";
    if (grid->form == NQ_SQUARE_GRID || wmemchr(r->grid->cells, NQ_BAD_CHARACTER, (size_t)grid->rows * n))
        return refuse_character(r, grid, err);
    nq_place place = grid->flaw;
    while (grid->form == NQ_RAGGED_ROW && place.offset-- > NQ_MAX(place.line_offset, grid->begin.offset))
        if (nq_text_char(&r->text, place.offset) == NQ_BAD_CHARACTER)
            return nq_text_refuse(&r->text, place, NQ_ERR_INPUT, "", err);
    if (grid->form == NQ_RAGGED_ROW)
        return nq_fail_board(r, grid->flaw, err, "this row has %d cell%s, but the first has %d%s", grid->ragged_width,
                             nq_plural(grid->ragged_width), n, why);
    if (grid->form == NQ_TOO_MANY_ROWS)
        return nq_fail_board(r, grid->flaw, err, "a board of %d columns has only %d rows, and a file only one board%s",
                             n, n, why);
    return nq_fail_board(r, grid->flaw, err, "the board ends after %d row%s, but has %d columns%s", grid->rows,
                         nq_plural(grid->rows), n, why);
}

/* What sets a dialect apart from another. */
static const char *trait_of(nq_dialect own, nq_dialect other)
{
    if (own.comments_are_cells != other.comments_are_cells)
        return own.comments_are_cells ? "# is a cell" : "# begins a comment";
    if (own.label_before != other.label_before || own.label_after != other.label_after)
        return own.label_before || own.label_after ? "the rows are numbered" : "the rows are not numbered";
    if (own.separator == other.separator && own.has_border != other.has_border)
        return own.has_border ? "the outer bars are a border" : "there are cells outside the outer bars";
    return own.separator ? "every empty field is a free cell" : "the empty fields are padding";
}

nq_status nq_refuse_two_readings(const nq_reader *r, const nq_attempt *one, const nq_attempt *other, nq_error *err)
{
    nq_short_text cure = {""};
    if (other->legend.counts[NQ_CELL_UNKNOWN])
        snprintf(cure.text, sizeof cure.text, ", and with the second --cells 'Q%c#'", shown(other->legend.free, '.'));
    return nq_fail_at(&r->text, one->begin, err, NQ_ERR_INPUT,
                      "this can be read in two ways: as a board of N=%d if %s, or as one of N=%d if %s. Give N%s",
                      one->n, trait_of(one->dialect, other->dialect), other->n, trait_of(other->dialect, one->dialect),
                      cure.text);
}
