/* A board that is drawn, with a character or a field for each cell:
 *
 *     .Q..        0 1 0 0        ,Q,,        [".Q..",        4 |   | Q |   |   |
 *     ...Q        0 0 0 1        ,,,Q         "...Q",          +---+---+---+---+
 */
#include <stdlib.h>

#include "boards/grid/choice.h"
#include "boards/grid/refusal.h"

/* Whether the rows can only be meant as a board. One row alone may be something else, and is left to the other
 * notations. */
static bool is_grid(const nq_grid_choice *c)
{
    const nq_attempt *a = &c->best;
    if (!c->merit)
        return false;
    if (a->form == NQ_SQUARE_GRID)
        return nq_is_clean(a) || a->n > 2 || !a->legend.one_is_queen || a->legend.free == '.';
    return a->rows > 1 && (a->is_all_filler ? a->form == NQ_TOO_MANY_ROWS : nq_is_clean(a) || !a->legend.one_is_queen);
}

/* These readings are the only ones that give a board, but they may not be what was meant. */
static void say_doubts(const nq_reader *r, const nq_attempt *a)
{
    const nq_listener *listener = &r->reading.listener;
    const char *name = r->text.name;
    if (a->comment_line)
        nq_warn(listener, "%s, line %" PRIu64 ": # begins a comment here, as cells would not fit", name,
                a->comment_line);
    if (r->reading.is_list)
        return;
    if (a->dialect.comments_are_cells && a->legend.free == '#')
        nq_warn(listener, "%s: elsewhere # begins a comment, but here it is read as a free cell", name);
    if (a->legend.has_empty_field && a->legend.free && wmemchr(r->grid->cells, a->legend.free, (size_t)a->n * a->n))
        nq_warn(listener, "%s: some free cells are drawn and some fields are empty; both are read as free", name);
}

static nq_status add_board(nq_reader *r, const nq_attempt *a, nq_error *err)
{
    r->free_cell = a->legend.free ? a->legend.free : NQ_EMPTY_FIELD;
    if (r->n_is_stated && a->n != r->n && r->phase != NQ_SURVEY)
        return nq_fail_board(r, nq_text_move(&r->text, a->begin, a->first_length), err,
                             "this row has %d cell%s, but N=%d", a->n, nq_plural(a->n), r->n);
    NQ_TRY(nq_begin_board(r, NQ_GRID, a->n, "column", a->begin, err));
    const wchar_t *cell = r->grid->cells;
    for (int row = 0; row < a->n; row++)
        for (int column = 0; column < a->n; column++, cell++) {
            nq_cell meaning = *cell == a->legend.free ? NQ_CELL_FREE : nq_legend_meaning(&a->legend, *cell);
            if (meaning == NQ_CELL_PLACED)
                NQ_TRY(nq_add_queen(r, row, column, r->grid->lines[row], err));
            else if (meaning == NQ_CELL_FORBIDDEN && a->n <= NQ_MAX_N)
                r->board.forbidden[row] |= 1U << column;
        }
    if (!r->grid->last_line)
        say_doubts(r, a);
    r->board.row_lines = r->grid->lines;
    r->board.gap_line = a->gap_line;
    r->grid->last_line = r->grid->lines[a->n - 1];
    r->after = a->end;
    return nq_end_board(r, err);
}

/* Markdown demands a row above a table's rule, which may be left empty. Gives its width, or 0. */
static int empty_header_width(nq_reader *r)
{
    int bars = 0;
    for (size_t i = 0; r->segment.is_blank && i < r->segment.length; i++)
        bars += nq_segment_chars(r, &r->segment)[i] == '|';
    nq_cursor after = r->after;
    nq_segment rule;
    return bars > 2 && nq_segment_next(&r->text, &after, NQ_BY_ROWS, &rule) && nq_segment_is_rule(&r->text, &rule) &&
                   *nq_segment_chars(r, &rule) == '|'
               ? bars - 1
               : 0;
}

/* Takes the segment if it names the columns of a grid above it or below it. */
static nq_status take_heading(nq_reader *r, nq_error *err)
{
    enum { MOST_RULES = 2 };
    int named = nq_heading_width(&r->text, &r->segment), width = named ? named : empty_header_width(r);
    r->taken = named && named == r->n && r->grid && r->grid->last_line &&
               r->segment.place.line <= r->grid->last_line + 1 + MOST_RULES;
    nq_cursor after = r->after;
    nq_segment s;
    for (int rules = 0; width && !r->taken && rules <= MOST_RULES && nq_segment_next(&r->text, &after, NQ_BY_ROWS, &s);
         rules++) {
        nq_grid_choice c;
        NQ_TRY(nq_grid_choose(r, &s, after, &c, err));
        r->taken = is_grid(&c) && c.best.n == width && (named || (rules && c.best.form == NQ_SQUARE_GRID));
        if (!nq_segment_is_rule(&r->text, &s))
            break;
    }
    return NQ_OK;
}

nq_status nq_read_grid(nq_reader *r, nq_error *err)
{
    NQ_TRY(take_heading(r, err));
    nq_grid_choice c;
    if (r->taken)
        return NQ_OK;
    NQ_TRY(nq_grid_choose(r, &r->segment, r->after, &c, err));
    if (!is_grid(&c))
        return NQ_OK;
    if (c.rival.n)
        return nq_refuse_two_readings(r, &c.best, &c.rival, err);
    return c.best.form == NQ_SQUARE_GRID && nq_is_clean(&c.best) ? add_board(r, &c.best, err)
                                                                 : nq_refuse_grid(r, &c.best, err);
}

/* It has a queen among free cells; or it is written like the file's grids, and is not much shorter than their rows. */
static bool is_stray_row(const nq_reader *r, const nq_attempt *a)
{
    const nq_legend *legend = &a->legend;
    size_t empty = legend->counts[NQ_CELL_FREE] + legend->counts[NQ_CELL_FORBIDDEN];
    if (a->is_all_filler)
        return !r->reading.is_list && (r->free_cell == NQ_EMPTY_FIELD || r->phase == NQ_LAST_RESORT || r->n == 1) &&
               r->segment.is_blank && a->legend.has_empty_field;
    int border = a->dialect.separator == '|' && !a->dialect.has_border ? 2 : 0; /* of "|Q|" */
    if (!legend->one_is_queen && a->n >= 3 + border + nq_is_digit(legend->free) &&
        2 * legend->counts[NQ_CELL_UNKNOWN] < empty)
        return true;
    if (r->phase != NQ_READ)
        return r->phase == NQ_LAST_RESORT && (!r->reading.is_list || !legend->one_is_queen) &&
               !nq_is_digit(legend->free) && (legend->free || !legend->one_is_queen);
    if (a->dialect.comments_are_cells && r->segment.is_blank)
        return r->free_cell;
    return nq_is_clean(a) && (legend->free ? legend->free : NQ_EMPTY_FIELD) == r->free_cell &&
           (2 * a->n > r->n || !r->reading.is_list) && (empty || a->n == r->n) &&
           (!nq_is_digit(legend->free) || abs(a->n - r->n) <= 1);
}

nq_status nq_refuse_stray_row(nq_reader *r, nq_error *err)
{
    nq_cursor after = r->before;
    nq_segment s;
    nq_grid_choice c;
    nq_segment_next(&r->text, &after, NQ_BY_ROWS, &s);
    NQ_TRY(nq_grid_choose(r, &s, after, &c, err));
    return c.merit && is_stray_row(r, &c.best) ? nq_refuse_grid(r, &c.best, err) : NQ_OK;
}

void nq_grid_memory_free(nq_grid_memory *memory)
{
    if (!memory)
        return;
    free(memory->cells);
    free(memory->places);
    free(memory->lines);
    free(memory);
}
