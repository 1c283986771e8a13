#include "boards/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "boards/notations/notation.h"

enum { MOST_BOARD_BYTES = 1 << 20 };  /* of a file that holds one board */
enum { MOST_REREAD_CHARS = 1 << 20 }; /* before the first board */

/* How far the reading has come. A copy of it is where the survey goes back to. */
typedef struct {
    nq_cursor cursor;
    nq_other_lines others;
    uint64_t last_line; /* that a board ended on, or that was passed over */
    uint64_t passed_line;
    uint64_t segments;
} progress;

/* Whether the segment on offer is a line such as "8", "N = 8" or "n: 8". */
static bool gives_size(const nq_reader *r)
{
    if (!r->segment.is_line || !r->tokens.count || r->tokens.count > 2 || r->tokens.items->separators)
        return false;
    const nq_token *first = r->tokens.items, *last = first + r->tokens.count - 1;
    wchar_t initial = nq_segment_chars(r, &r->segment)[first->at];
    return last->kind == NQ_NUMBER && last->value > 0 &&
           (first == last ? initial != '0' : first->length == 1 && (initial | 0x20) == 'n');
}

static nq_status state_size(nq_reader *r, int n, nq_place place, nq_error *err)
{
    int most = r->reading.is_list ? NQ_MAX_CHECKED_N : NQ_MAX_N;
    if (n > most)
        return nq_fail_at(&r->text, place, err, NQ_ERR_INPUT, "N must be in 0..%d, not %d", most, n);
    if (r->n >= 0 && n != r->n)
        return nq_fail_at(&r->text, place, err, NQ_ERR_INPUT, "this board is for N=%d, but N=%d", n, r->n);
    r->n = n;
    r->n_is_stated = true;
    r->size_line = place.line;
    return NQ_OK;
}

/* The notations that list their queens, from the least mistakable to the most. */
static nq_status offer_list(nq_reader *r, nq_error *err)
{
    static nq_notation_reader *const notations[] = {nq_read_svg,          nq_read_csplib, nq_read_fen,
                                                    nq_read_model,        nq_read_digits, nq_read_pairs,
                                                    nq_read_column_lines, nq_read_columns};
    NQ_TRY(nq_tokens_read(&r->tokens, &r->text, &r->segment, err));
    for (size_t i = 0; i < NQ_LENGTH(notations) && r->tokens.count && !r->taken; i++)
        if (r->segment.place.offset >= r->no_board_before)
            NQ_TRY(notations[i](r, err));
    return NQ_OK;
}

/* If no notation takes the segment, it is still on offer afterwards, with its tokens. */
static nq_status offer(nq_reader *r, nq_error *err)
{
    r->taken = false;
    if (r->segment.place.line != r->size_line)
        NQ_TRY(nq_read_grid(r, err));
    if (r->taken)
        return NQ_OK;
    if (r->segment.is_item && !r->segment.is_blank) {
        r->after = r->before;
        nq_segment_next(&r->text, &r->after, NQ_BY_LISTS, &r->segment);
    }
    NQ_TRY(offer_list(r, err));
    return r->taken || r->segment.place.line == r->size_line ? NQ_OK : nq_refuse_stray_row(r, err);
}

/* Around a board to complete, some lines are not worth a word: Excel's note on its separator, and a frame. But a frame
 * that is drawn with the free cell may be a row, and so may any beside a board of one cell. */
static bool is_decoration(const nq_reader *r)
{
    const nq_segment *s = &r->segment;
    const wchar_t *chars = nq_segment_chars(r, s);
    if (nq_segment_is_rule(&r->text, s))
        return r->n > 1 && s->length > 1 && !wmemchr(chars, r->free_cell, s->length);
    return !wcsncasecmp(chars + (*chars == '"'), L"sep=", 4);
}

/* Counts a line once, and only if no board has any of it. */
static void keep_count(const nq_reader *r, progress *p)
{
    const nq_segment *s = &r->segment;
    uint64_t line = s->place.line;
    p->segments += !s->is_blank;
    p->cursor = r->after;
    if (r->taken) {
        p->others.count -= line == p->passed_line;
        p->others.wordless *= line != p->others.wordless;
        p->passed_line = 0;
        p->last_line = r->after.place.line - (r->after.place.offset == r->after.place.line_offset);
    } else if (line > p->last_line && line != r->size_line && !s->is_blank &&
               (r->reading.is_list || !is_decoration(r))) {
        p->others.first = p->others.count++ ? p->others.first : line;
        p->last_line = p->passed_line = line;
        if (!p->others.wordless && !nq_segment_has_word(&r->text, s))
            p->others.wordless = line;
    }
}

static bool next_segment(nq_reader *r, const progress *p)
{
    r->before = r->after = p->cursor;
    bool found = nq_segment_next(&r->text, &r->after, NQ_BY_ROWS, &r->segment);
    r->may_be_empty |= r->after.depth || wmemchr(nq_text_at(&r->text, p->cursor.place.offset), '[',
                                                 found ? 0 : r->after.place.offset - p->cursor.place.offset);
    return found;
}

/* A lone number above the boards of a list may also be how many there are, or the number of the first. */
static bool is_size_of(const nq_reader *r, int number, bool is_first_line)
{
    int size = r->board.n;
    return r->reading.is_list ? number >= size && number < 2 * size : is_first_line || number == size || !size;
}

/* Leaves `start` at the beginning of the file, unless that is too long ago. */
static nq_status survey(nq_reader *r, progress *start, nq_error *err)
{
    progress p = *start;
    nq_place lone_place = {0};
    bool lone_is_first = false;
    nq_status status = NQ_OK;
    while (next_segment(r, &p) && (status = offer(r, NULL)) == NQ_OK) {
        if (!r->taken && gives_size(r) && r->tokens.count == 2) {
            NQ_TRY(state_size(r, r->tokens.items[1].value, r->segment.place, err));
        } else if (!r->taken && gives_size(r) && !lone_is_first) {
            r->lone_number = r->tokens.items->value;
            lone_place = r->segment.place;
            lone_is_first = !p.segments;
        }
        r->numbers += r->tokens.numbers;
        keep_count(r, &p);
        if (p.cursor.place.offset - start->cursor.place.offset > MOST_REREAD_CHARS) {
            *start = p;
            nq_text_forget(&r->text, p.cursor.place.offset);
        }
    }
    r->has_one_line = status == NQ_OK && p.segments == 1;
    if (r->lone_number && p.segments + (status != NQ_OK) > 1 && is_size_of(r, r->lone_number, lone_is_first))
        NQ_TRY(state_size(r, r->lone_number, lone_place, err));
    if (status == NQ_STOPPED && r->n < 0)
        r->n = r->board.n;
    r->phase = status == NQ_OK ? NQ_LAST_RESORT : NQ_READ; /* which comes to any failure of the survey again */
    r->board.line = r->no_board_before = r->no_long_list_before = 0;
    return NQ_OK;
}

static nq_status refuse_no_board(const nq_reader *r, nq_other_lines others, nq_error *err)
{
    const wchar_t *bad = r->text.first || !r->text.chars ? NULL : wcschr(r->text.chars, NQ_BAD_CHARACTER);
    nq_place top = {.line = 1};
    if (bad && others.count)
        return nq_fail_at(&r->text, nq_text_move(&r->text, top, bad - r->text.chars), err, NQ_ERR_INPUT, "%s",
                          NQ_NOT_TEXT);
    if (others.count)
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s: there is no board in its %" PRIu64
                       " line%s; a board is a grid, a list of columns, of pairs "
                       "or of chess squares, a FEN, or a DIMACS model",
                       r->text.name, others.count, nq_plural(others.count));
    return nq_fail_at(&r->text, top, err, NQ_ERR_INPUT, "there is no board in it%s",
                      r->reading.is_list ? "; to check a list that is meant to be empty, give its N before the file"
                                         : "");
}

static nq_status read_boards(nq_reader *r, nq_other_lines *others, nq_error *err)
{
    bool is_list = r->reading.is_list;
    if (!is_list && (nq_text_reach(&r->text, MOST_BOARD_BYTES + 1) || r->text.bytes_read > MOST_BOARD_BYTES))
        return nq_fail(err, NQ_ERR_INPUT, "%s is larger than 1 MiB, far too large for a board", r->text.name);
    if (!nq_text_reach(&r->text, 0) && r->text.status != NQ_OK)
        return r->text.status;
    progress p = {.cursor.place.line = 1};
    NQ_TRY(survey(r, &p, err));
    while (next_segment(r, &p)) {
        NQ_TRY(offer(r, err));
        keep_count(r, &p);
        nq_text_forget(&r->text, p.cursor.place.offset);
    }
    *others = p.others;
    if (r->after.depth)
        return nq_fail_at(&r->text, r->after.place, err, NQ_ERR_INPUT, "%s",
                          "the file ends before its brackets are closed");
    /* A list of no solutions is "[]" or a picture; or it is nothing at all, but then only its N shows that. */
    bool is_meant_empty = !others->count && (is_list ? r->n >= 0 || r->may_be_empty : !r->n);
    return r->board.line || is_meant_empty ? NQ_OK : refuse_no_board(r, *others, err);
}

const char *nq_board_file_name(const char *path)
{
    return strcmp(path, "-") != 0 ? path : "standard input";
}

nq_status nq_boards_read(const char *path, FILE *stream, const nq_reading *reading, nq_other_lines *others,
                         nq_error *err)
{
    *others = (nq_other_lines){0};
    FILE *own = NULL;
    if (!stream)
        stream = strcmp(path, "-") != 0 ? own = fopen(path, "rbe") : stdin;
    if (!stream) {
        nq_error_set(err, errno, "cannot read the board %s", path);
        return NQ_ERR_INPUT;
    }
    nq_reader r = {.text = {.name = nq_board_file_name(path), .stream = stream, .cells = reading->cells},
                   .reading = *reading,
                   .n = reading->n,
                   .n_is_stated = reading->n >= 0};
    nq_status status = read_boards(&r, others, err);
    if (r.text.status != NQ_OK)
        status = nq_fail(err, r.text.status, "%s", r.text.error.message);
    nq_text_close(&r.text);
    nq_grid_memory_free(r.grid);
    free(r.tokens.items);
    free(r.board.queens);
    if (own)
        fclose(own);
    return status;
}
