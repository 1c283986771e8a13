#include "boards/grid/choice.h"

#include <stdlib.h>

static bool is_labelled(nq_dialect dialect)
{
    return dialect.label_before || dialect.label_after;
}

/* Whether its first row is a line with one of these separators. */
static bool is_in_table(const nq_reader *r, const nq_attempt *a, const wchar_t *separators)
{
    const wchar_t *chars = nq_text_at(&r->text, a->begin.offset);
    return a->rows && r->segment.is_line && wcscspn(chars, separators) < wcscspn(chars, L"\n");
}

/* A lone 0 is the column of a queen, and any other digit or symbol may be part of a solver's remarks. */
static bool is_board_of_one(const nq_reader *r, const nq_attempt *a)
{
    return (r->n == 1 || (r->n < 0 && r->phase == NQ_LAST_RESORT)) && nq_is_clean(a) && !is_labelled(a->dialect) &&
           !is_in_table(r, a, a->dialect.has_border ? L",;\t" : L",;\t|") && !a->legend.has_empty_field &&
           (a->legend.free != '0' || *r->text.cells) && (!a->legend.one_is_queen || r->has_one_line || r->n == 1);
}

/* Whether the rows are to be believed, be they square or not. */
static bool is_credible(const nq_reader *r, const nq_attempt *a)
{
    bool is_square = a->form == NQ_SQUARE_GRID, has_queen = a->legend.counts[NQ_CELL_PLACED];
    if (a->n == 1)
        return is_board_of_one(r, a);
    if (a->dialect.separator == ' ')
        return has_queen && a->rows > 1;
    if (is_labelled(a->dialect) && a->n < 3 && a->legend.one_is_queen && (has_queen || a->legend.free == '0'))
        return false; /* its labels could be cells */
    if (!a->dialect.separator && !r->reading.is_list && !a->legend.counts[NQ_CELL_FREE] && is_in_table(r, a, L",;\t|"))
        return false; /* only where free cells are drawn can an empty field be mere padding */
    if (a->dialect.comments_are_cells && a->legend.has_two_unknowns)
        return false;
    if (a->dialect.comments_are_cells && a->is_all_filler)
        return r->reading.is_list && is_square && a->n == r->n;
    /* No solution has an empty row, so in a list that is a line between two boards, unless a whole board is so. */
    if (a->begins_with_filler && r->reading.is_list)
        return is_square && a->is_all_filler && a->n == r->n;
    return a->rows && (!a->begins_with_filler || is_square || nq_is_clean(a));
}

enum { SQUARE_MERIT = 1 << 24 };

/* A square beats any other attempt. Of those others, the one that came furthest has the most to say. */
static int merit_of(const nq_reader *r, const nq_attempt *a)
{
    const nq_legend *legend = &a->legend;
    if (!is_credible(r, a))
        return 0;
    if (a->form != NQ_SQUARE_GRID)
        return 4 * a->rows + 2 * nq_is_clean(a) + !a->dialect.separator * (legend->free != 0);
    /* A # that fits as a cell is one, even if its meaning is unknown. */
    bool loses_no_cell = a->dialect.separator ? a->dialect.separator != ' ' : legend->free;
    return SQUARE_MERIT + 4 * (a->n == r->n) + 2 * (nq_is_clean(a) || a->dialect.comments_are_cells) + loses_no_cell;
}

/* Whether lines that all begin with a comment sign are just comments, even if they look a little like rows. So is a
 * board that was commented out, as it is one cell too wide. */
static bool are_comments(const nq_reader *r, const nq_attempt *a)
{
    if (!a->dialect.comments_are_cells || !r->segment.is_blank || a->form == NQ_SQUARE_GRID)
        return false;
    return !(r->reading.is_list && a->n == r->n) && !(a->legend.free == '#' && nq_is_clean(a) && a->rows > 1);
}

static void weigh(const nq_reader *r, const nq_attempt *a, nq_grid_choice *c)
{
    int merit = are_comments(r, a) ? 0 : merit_of(r, a);
    /* In ",Q,,#" the # fills the last field. So it can be a cell, and begins no comment. */
    bool fills_a_field = merit >= SQUARE_MERIT && c->merit >= SQUARE_MERIT && a->dialect.comments_are_cells &&
                         !c->best.dialect.comments_are_cells && a->n == c->best.n &&
                         a->end.place.offset == c->best.end.place.offset && !nq_is_clean(a);
    c->is_in_memory = merit > c->merit || fills_a_field;
    if (c->is_in_memory) {
        *c = (nq_grid_choice){*a, merit, .is_in_memory = true};
        return;
    }
    if (merit < SQUARE_MERIT)
        return;
    bool hinges_on_comment = a->dialect.comments_are_cells != c->best.dialect.comments_are_cells;
    if (merit / 2 == c->merit / 2 && a->n != c->best.n &&
        (hinges_on_comment || (merit == c->merit && !r->reading.is_list)))
        c->rival = *a;
}

static bool attempt(nq_reader *r, const nq_segment *s, nq_cursor after, nq_dialect dialect, nq_attempt *a)
{
    return nq_attempt_grid(&r->text, s, after, dialect, !r->reading.is_list, r->grid, a);
}

/* A list of columns is told at once, as each dialect would be. Labels have but a few digits. */
static bool is_plainly_no_row(const nq_reader *r, const nq_segment *s)
{
    const wchar_t *chars = nq_segment_chars(r, s);
    size_t high_digits = 0;
    for (size_t i = 0; i < s->length && high_digits <= 6; i++)
        high_digits += chars[i] >= '2' && chars[i] <= '9';
    return !(s->is_line || s->is_list || s->is_item) || (high_digits > 6 && !*r->text.cells);
}

/* Tries the dialects of a table, or of none, from the most usual to the least. */
static nq_status try_dialects(nq_reader *r, const nq_segment *s, nq_cursor after, nq_dialect dialect, nq_grid_choice *c,
                              bool *met_comment, nq_error *err)
{
    static const wchar_t separators[] = {0, '|', ',', ';', '\t', '|', ' '}; /* the first bar comes with a border */
    for (size_t i = 0; i < NQ_LENGTH(separators); i++) {
        dialect.separator = separators[i];
        dialect.has_border = i == 1;
        if (i && (!wmemchr(nq_segment_chars(r, s), dialect.separator, s->length + s->doubtful) ||
                  nq_text_has_cell(&r->text, dialect.separator) ||
                  (dialect.separator == ' ' && (is_labelled(dialect) || *r->text.cells))))
            continue;
        nq_attempt a;
        if (!attempt(r, s, after, dialect, &a))
            return nq_fail_memory(err);
        *met_comment |= a.met_comment;
        weigh(r, &a, c);
        /* The boards of a list may follow each other without a gap, so a later dialect may only seem to fit. */
        if (r->reading.is_list && c->is_in_memory && c->merit >= SQUARE_MERIT && nq_is_clean(&a) &&
            a.legend.counts[NQ_CELL_FREE] && (r->n < 0 || a.n == r->n))
            return NQ_STOPPED;
    }
    return NQ_OK;
}

nq_status nq_grid_choose(nq_reader *r, const nq_segment *s, nq_cursor after, nq_grid_choice *c, nq_error *err)
{
    c->merit = c->rival.n = 0;
    if (!r->grid && !(r->grid = calloc(1, sizeof *r->grid)))
        return nq_fail_memory(err);
    bool met_comment = false;
    for (int as_cells = 0; as_cells <= met_comment && !is_plainly_no_row(r, s); as_cells++) {
        nq_status status = NQ_OK;
        for (int labels = 0; labels < 4 && status == NQ_OK; labels++) {
            nq_dialect dialect = {
                .label_before = labels & 1, .label_after = labels & 2, .comments_are_cells = as_cells};
            status = try_dialects(r, s, after, dialect, c, &met_comment, err);
        }
        if (status != NQ_OK && status != NQ_STOPPED)
            return status;
    }
    return !c->merit || c->is_in_memory || attempt(r, s, after, c->best.dialect, &c->best) ? NQ_OK
                                                                                           : nq_fail_memory(err);
}
