/* Reads boards that give a square for each queen, in any order. That is a row and a column, or a square as in chess,
 * where a1 is at the bottom left:
 *
 *     [[0, 1], [1, 3], ...]      queen(0,1) queen(1,3) ...      {0: 1, 1: 3, ...}      [0/1, 1/3, ...]
 *     row 0, column 1            b4 d3 ...                      Qb4, Qd3, ...
 *
 * A board ends with the brackets around its pairs. Without those, it ends with the line on which it is full. */
#include <stdlib.h>

#include "base/buffer.h"
#include "boards/notations/pair_tokens.h"

/* As it was written. A chess square has its number as the row, and its letter, from 1, as the column. */
typedef struct {
    int row, column;
    nq_place place;
} pair;

typedef struct {
    pair *pairs;
    size_t count, room;
    bool is_chess;
    bool has_keys;       /* as in "x1 = 3" */
    int depth;           /* of the brackets around all pairs */
    size_t on_last_line; /* how many */
} pair_list;

static nq_status add_pair(pair_list *g, int row, int column, nq_place place, nq_error *err)
{
    if (!NQ_RESERVE(g->pairs, g->room, g->count + 1))
        return nq_fail_memory(err);
    g->on_last_line = g->count && g->pairs[g->count - 1].place.line == place.line ? g->on_last_line + 1 : 1;
    g->pairs[g->count++] = (pair){row, column, place};
    return NQ_OK;
}

/* N, as far as it is known. Chess squares need it, so they take a lone number above them for it. */
static int expected_n(const nq_reader *r, const pair_list *g)
{
    return r->n < 0 && g->is_chess && r->lone_number >= 4 && r->lone_number <= 26 ? r->lone_number : r->n;
}

/* Solvers print other pairs of numbers too, in tables and in their statistics. */
static bool is_board(const nq_reader *r, const pair_list *g)
{
    int n = expected_n(r, g);
    int64_t most = n < 0 && (g->is_chess || r->phase == NQ_LAST_RESORT) ? NQ_MAX(2 * (int64_t)g->count, 16)
                                                                        : NQ_MAX((int64_t)g->count, n);
    size_t within = 0;
    for (const pair *p = g->pairs; p < g->pairs + g->count; p++)
        within += NQ_MIN(p->row, p->column) >= 0 && NQ_MAX(p->row, p->column) <= most;
    if (g->is_chess && !r->reading.is_list)
        return within || r->notation == NQ_SQUARES;
    if (g->count == (size_t)n && r->notation == (g->is_chess ? NQ_SQUARES : NQ_PAIRS))
        return true;
    size_t fewest =
        n == 1 || (r->phase == NQ_LAST_RESORT && r->has_one_line) || (g->is_chess && r->notation == NQ_SQUARES) ? 1
        : r->notation == NQ_PAIRS                                                                               ? 2
                                                                                                                : 3;
    return g->count >= fewest && 2 * within > g->count;
}

/* Adds the pairs of a segment, if that is what it holds. */
static nq_status add_segment(nq_reader *r, const nq_segment *s, pair_list *g, nq_error *err)
{
    const nq_token *numbers[2];
    if (nq_is_one_pair(r, s, numbers)) {
        g->depth = g->count ? g->depth : s->depth - s->is_list;
        return g->is_chess ? NQ_OK
                           : add_pair(g, numbers[0]->value, numbers[1]->value, nq_token_place(r, s, numbers[0]), err);
    }
    nq_pair_contents c =
        r->tokens.numbers == r->tokens.count && r->tokens.count > 2 ? (nq_pair_contents){0} : nq_pair_contents_of(r);
    /* Every square of a --board counts, so none may be lost as a word or as a title. */
    bool is_strict = !r->reading.is_list && s->place.line != r->size_line &&
                     (g->is_chess || r->notation == NQ_SQUARES || (c.squares && r->phase == NQ_LAST_RESORT));
    if (is_strict && (c.squares ? c.others : c.odd && !c.words))
        for (const nq_token *t = r->tokens.items;; t++)
            if (t->kind != NQ_SQUARE && t->kind != NQ_LABEL && t->kind != NQ_KEY)
                return nq_refuse_token(r, s, t, "a square such as g7", err);
    if (!c.pairs || (c.others && c.pairs < NQ_MAX(3, c.others)) || (c.squares && c.squares < c.pairs) ||
        (g->count && g->is_chess != (c.squares > 0)))
        return NQ_OK;
    g->is_chess = c.squares;
    g->has_keys = !c.squares;
    g->depth = g->count ? g->depth : s->depth - (s->is_list && c.pairs == 1 && s->depth > 1);
    nq_place place = s->place;
    for (const nq_token *t = r->tokens.items; t < r->tokens.items + r->tokens.count; t++)
        if (nq_pair_length(r, t)) {
            place = nq_text_move(&r->text, place, s->place.offset + t->at - place.offset);
            NQ_TRY(add_pair(g, t->value, g->is_chess ? t->file + 1 : t[1].value, place, err));
        }
    if (c.odd && is_board(r, g))
        return nq_refuse_token(r, s, c.odd, c.squares ? "a square such as g7" : "a row and a column", err);
    return NQ_OK;
}

/* Whether the board may go on with that segment. */
static bool may_go_on(const nq_reader *r, const pair_list *g, const nq_segment *s)
{
    if (g->is_chess && !r->reading.is_list)
        return true;
    if (g->depth)
        return s->least_depth >= g->depth;
    uint64_t lines_on = s->place.line - g->pairs[g->count - 1].place.line;
    int n = expected_n(r, g);
    if (n < 0)
        return !lines_on || (lines_on == 1 && g->on_last_line == 1);
    return !lines_on || (g->count < (size_t)n && (lines_on == 1 || g->is_chess));
}

/* Reads on through what stands between pairs, such as the word "queen". *end is the cursor after the last pair. */
static nq_status gather(nq_reader *r, pair_list *g, nq_cursor *end, nq_error *err)
{
    enum { MOST_TOKENS_BETWEEN = 4 };
    nq_cursor cursor = *end;
    for (nq_segment s; g->count <= NQ_MAX_CHECKED_N && (!g->depth || cursor.depth >= g->depth || g->is_chess);) {
        bool closed = cursor.depth < g->depth && r->reading.is_list;
        NQ_TRY(nq_look_ahead(r, &cursor, &s, err));
        if (closed || !r->tokens.count || !may_go_on(r, g, &s))
            break;
        size_t before = g->count;
        NQ_TRY(add_segment(r, &s, g, err));
        const nq_token *t = r->tokens.items;
        if (g->count > before)
            *end = cursor;
        else if (s.is_list && r->tokens.count == 2 && r->tokens.numbers == 1 && g->count > 1)
            return nq_refuse_token(r, &s, t + (t->kind == NQ_NUMBER), "a number", err);
        else if (s.is_line || r->tokens.count > MOST_TOKENS_BETWEEN || r->tokens.numbers > 1)
            break;
    }
    return NQ_OK;
}

/* Boards with a pair on each line may follow each other without a gap. Their numbers then show where the first ends. */
static int64_t size_of(const nq_reader *r, const pair_list *g)
{
    if (g->is_chess && (r->n_is_stated || r->phase == NQ_SURVEY || !r->reading.is_list) && expected_n(r, g) >= 0)
        return expected_n(r, g);
    int64_t count = (int64_t)g->count, span = 0;
    for (const pair *p = g->pairs; p < g->pairs + g->count; p++)
        span = NQ_MAX(span, (int64_t)NQ_MAX(p->row, p->column) + !(g->is_chess || r->reading.one_based));
    return r->phase == NQ_SURVEY && g->on_last_line == 1 && !g->depth && span > 3 && count % span == 0 ? span : count;
}

/* Keys that count up name the rows, from 0 or from 1, whatever the columns count from. */
static int first_row_of(const pair_list *g, int first_column)
{
    for (size_t i = 0; i < g->count; i++)
        if (!g->has_keys || (unsigned)g->pairs->row > 1 || g->pairs[i].row != g->pairs->row + (int)i)
            return first_column;
    return g->pairs->row;
}

static nq_status add_board(nq_reader *r, const pair_list *g, nq_error *err)
{
    if (g->is_chess && !r->reading.is_list && expected_n(r, g) < 0)
        return nq_fail_board(r, g->pairs->place, err, "%s",
                             "chess squares do not say how large the board is; give N, such as 8, on the command line "
                             "or on a line above them");
    NQ_TRY(nq_begin_board(r, g->is_chess ? NQ_SQUARES : NQ_PAIRS, size_of(r, g), "queen", g->pairs->place, err));
    int first_column = g->is_chess || r->reading.one_based, first_row = first_row_of(g, first_column),
        least = INT32_MAX;
    for (const pair *p = g->pairs; p < g->pairs + g->count; p++)
        least = NQ_MIN(least, p->column);
    for (const pair *p = g->pairs; p < g->pairs + g->count; p++) {
        int64_t row = (int64_t)p->row - first_row, column = (int64_t)p->column - first_column;
        bool has_row = row >= 0 && row < r->n, has_column = column >= 0 && column < r->n;
        if (g->is_chess && !(has_row && has_column))
            return nq_fail_board(r, p->place, err, "%c%d is not on a board of N=%d%s", 'a' + p->column - 1, p->row,
                                 r->n, r->n_is_stated ? "" : "; a queen may be missing");
        if (!has_row || !has_column)
            return nq_refuse_number(r, p->place, has_column ? "rows" : "columns", has_column ? p->row : p->column,
                                    least, err);
        NQ_TRY(nq_add_queen(r, (int)(g->is_chess ? r->n - 1 - row : row), (int)column, p->place.line, err));
    }
    return nq_end_board(r, err);
}

/* In a solution they can only be queens. On a board to complete, they could be anything. */
static bool is_ambiguous(const nq_reader *r, const pair_list *g)
{
    if (r->reading.is_list || g->is_chess)
        return false;
    return g->count > 1 || (r->segment.is_line && r->tokens.count == 2 && r->tokens.numbers == 2 &&
                            NQ_MAX(g->pairs->row, g->pairs->column) > 1);
}

static nq_status read_pair_list(nq_reader *r, pair_list *g, nq_error *err)
{
    nq_cursor end = r->after;
    NQ_TRY(gather(r, g, &end, err));
    NQ_TRY(nq_tokens_read(&r->tokens, &r->text, &r->segment, err));
    if (is_ambiguous(r, g))
        return nq_fail_board(r, g->pairs->place, err, "%s",
                             "bare pairs of numbers are ambiguous: they may be queens or holes, from 0 or from 1, row "
                             "or column first. Write a grid, queens as chess squares such as 'g7 a3', or holes as "
                             "'letting n = 8 letting blocks = [[row, column], ...]', from 1");
    if ((!r->reading.is_list && !g->is_chess) || !is_board(r, g)) {
        r->no_board_before = g->count > 2 ? end.place.offset : 0;
        return NQ_OK;
    }
    if (r->phase == NQ_SURVEY && g->count == 1 && r->n != 1) { /* it may be a title, if a grid follows */
        r->notation = NQ_SQUARES;
        return NQ_OK;
    }
    r->after = end;
    return add_board(r, g, err);
}

nq_status nq_read_pairs(nq_reader *r, nq_error *err)
{
    pair_list g = {0};
    nq_status status = add_segment(r, &r->segment, &g, err);
    if (status == NQ_OK && g.count)
        status = read_pair_list(r, &g, err);
    free(g.pairs);
    return status;
}
