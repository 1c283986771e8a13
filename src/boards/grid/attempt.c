#include "boards/grid/attempt.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/numbers.h"

enum { MOST_SKIPPED = 64 }; /* segments before a row */

typedef struct {
    nq_text *text;
    nq_grid_memory *memory;
    bool is_alone;
    nq_attempt *a;
    nq_row first, last;
    int separators; /* in the first */
    int step;       /* from one label to the next */
    int gaps;       /* between rows */
    bool after_gap;
} walker;

static wchar_t *next_cells(const walker *w)
{
    return w->memory->cells + (size_t)w->a->rows * w->a->n;
}

static bool is_uniform(const wchar_t *cells, int width)
{
    return !wmemcmp(cells, cells + 1, width - 1);
}

/* "----" among rows of four cells is one more if they have '-' as their free cell, or no free cell yet. */
static bool rule_is_a_row(const walker *w, nq_row row)
{
    const wchar_t *cells = next_cells(w);
    size_t count = cells - w->memory->cells;
    if (row.width != w->a->n || row.has_bar != w->first.has_bar)
        return false;
    return (w->a->dialect.comments_are_cells && *cells == '#') || nq_text_has_cell(w->text, *cells) ||
           wmemchr(w->memory->cells, *cells, count) ||
           !nq_legend_of(w->memory->cells, count, w->text->cells).counts[NQ_CELL_FREE];
}

static bool label_follows(walker *w, nq_row row)
{
    if (!w->a->dialect.label_before && !w->a->dialect.label_after)
        return true;
    w->step = w->a->rows == 1 ? row.label - w->last.label : w->step;
    return abs(w->step) == 1 && row.label == w->last.label + w->step;
}

static int count_separators(const nq_text *text, const nq_segment *s)
{
    int count = 0;
    for (size_t i = 0; i < s->length; i++)
        count += nq_is_separator(nq_text_at(text, s->place.offset)[i]);
    return count;
}

static bool keep_row(walker *w, const nq_segment *s, nq_row row, bool is_filler)
{
    nq_attempt *a = w->a;
    nq_grid_memory *m = w->memory;
    if (!NQ_RESERVE(m->places, m->place_room, (size_t)a->rows + 1) ||
        !NQ_RESERVE(m->lines, m->line_room, (size_t)a->rows + 1))
        return false;
    if (!a->rows) {
        w->first = row;
        w->separators = w->is_alone ? count_separators(w->text, s) : 0;
        a->n = row.width;
        a->begin = s->place;
        a->first_length = s->length;
        a->begins_with_filler = a->is_all_filler = is_filler;
    } else if (w->after_gap || s->after_blank_line || s->least_depth < s->depth - s->is_list) {
        a->gap_line = w->gaps++ ? a->gap_line : m->lines[a->rows - 1];
    }
    a->is_all_filler &= is_filler;
    m->places[a->rows] = s->place;
    m->lines[a->rows++] = s->place.line;
    w->last = row;
    w->after_gap = false;
    return true;
}

/* Notes a comment that is left out, if it stands where cells could: behind a row, or as a line of the rows' width. */
static void note_comment(const walker *w, const nq_segment *s, nq_row row)
{
    nq_attempt *a = w->a;
    a->met_comment = true;
    if (a->dialect.comments_are_cells || a->comment_line)
        return;
    const wchar_t *comment = nq_text_at(w->text, s->place.offset + s->length);
    int symbols = 0, digits = 0;
    for (size_t i = 0; i < s->doubtful; i++) {
        symbols += !nq_is_punctuation(comment[i]);
        digits += nq_is_digit(comment[i]);
    }
    if (s->is_blank && !row.width ? symbols == a->n : !digits)
        a->comment_line = s->place.line;
}

/* After the square, a row need not fit to be one too many. It is enough that it belongs to the same table. */
static bool is_further_row(const walker *w, const nq_segment *s, bool is_row, nq_row row)
{
    if (nq_heading_width(w->text, s))
        return false;
    return (is_row && 2 * row.width > w->a->n) ||
           (w->separators > 1 && count_separators(w->text, s) == w->separators && !nq_segment_has_word(w->text, s));
}

typedef enum { SKIP, KEEP, STOP } verdict;

static verdict stop(const walker *w, nq_grid_form form, nq_place place)
{
    w->a->form = form;
    w->a->flaw = place;
    return STOP;
}

static verdict judge(walker *w, const nq_segment *s, bool is_row, nq_row row, bool is_rule)
{
    nq_attempt *a = w->a;
    if (is_row && !row.width) {
        w->after_gap |= !s->doubtful;
        return a->rows || w->is_alone ? SKIP : STOP;
    }
    if (!a->rows)
        return is_row ? KEEP : STOP;
    if (is_rule && !(is_row && rule_is_a_row(w, row)))
        return SKIP;
    if (a->rows == a->n)
        return is_further_row(w, s, is_row, row) ? stop(w, NQ_TOO_MANY_ROWS, s->place) : STOP;
    if (a->rows == 1 && a->begins_with_filler && row.has_bar && !w->first.has_bar)
        return STOP; /* " _ _ _" is the upper edge of "|_|Q|_|" */
    if (is_row && row.width == a->n && label_follows(w, row))
        return KEEP;
    a->ragged_width = row.width;
    if (is_row && row.width != a->n)
        return stop(w, NQ_RAGGED_ROW, nq_text_move(w->text, s->place, s->length));
    return stop(w, NQ_TOO_FEW_ROWS, s->place);
}

bool nq_attempt_grid(nq_text *text, const nq_segment *first, nq_cursor cursor, nq_dialect dialect, bool is_alone,
                     nq_grid_memory *m, nq_attempt *a)
{
    *a = (nq_attempt){.dialect = dialect, .form = NQ_TOO_FEW_ROWS};
    walker w = {text, m, is_alone, .a = a};
    nq_segment s = *first;
    for (int skipped = 0; skipped++ < MOST_SKIPPED;) {
        if (!NQ_RESERVE(m->cells, m->cell_room, (size_t)a->rows * a->n + nq_row_room(&s)))
            return false;
        nq_row row;
        bool is_row = nq_row_cut(text, &s, dialect, next_cells(&w), &row);
        bool is_even = is_row && row.width && is_uniform(next_cells(&w), row.width);
        bool is_rule = (is_even || !is_row || row.width != a->n) && nq_segment_is_rule(text, &s);
        if (s.doubtful)
            note_comment(&w, &s, row);
        verdict next = judge(&w, &s, is_row, row, is_rule);
        if (next == KEEP) {
            if (!keep_row(&w, &s, row, is_rule || (is_even && s.is_blank)))
                return false;
            skipped = 0;
            a->end = cursor;
            a->flaw = (nq_place){.line = s.place.line + 1};
            a->form = a->rows == a->n ? NQ_SQUARE_GRID : NQ_TOO_FEW_ROWS;
        }
        if (next == STOP || (a->form == NQ_SQUARE_GRID && !is_alone) || !nq_segment_next(text, &cursor, NQ_BY_ROWS, &s))
            break;
    }
    a->gap_line = w.gaps < a->rows - 1 ? a->gap_line : 0;
    a->legend = nq_legend_of(m->cells, (size_t)a->rows * a->n, text->cells);
    return true;
}
