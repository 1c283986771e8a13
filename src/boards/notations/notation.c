#include "boards/notations/notation.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

static nq_status refuse_size(const nq_reader *r, int size, const char *unit, nq_place place, nq_error *err)
{
    const char *advice = size > r->n || strcmp(unit, "queen") != 0 ? ""
                         : r->reading.is_list                      ? ": a queen is missing"
                                              : "; write -1 for a row without one, or use --prefix";
    return nq_fail_board(r, place, err, "this board has %d %s%s, but %s%d%s", size, unit, nq_plural(size),
                         r->board.line && !r->n_is_stated ? "the first has " : "N=", r->n, advice);
}

nq_status nq_begin_board(nq_reader *r, nq_notation notation, int64_t size, const char *unit, nq_place place,
                         nq_error *err)
{
    int most = r->reading.is_list ? NQ_MAX_CHECKED_N : NQ_MAX_N;
    if (size > most)
        return nq_fail_at(&r->text, place, err, NQ_ERR_INPUT,
                          "this board is too large: it has %" PRId64 " %ss or more, and the largest N is %d", size,
                          unit, most);
    if (r->n >= 0 && size != r->n && r->phase != NQ_SURVEY)
        return refuse_size(r, (int)size, unit, place, err);
    r->board = (nq_diagram){.n = (int)size, .queens = r->board.queens, .notation = notation, .line = place.line};
    r->notation = r->notation && r->phase == NQ_READ ? r->notation : notation;
    if (r->phase == NQ_SURVEY)
        return NQ_STOPPED;
    r->phase = NQ_READ;
    r->n = (int)size;
    r->taken = true;
    return NQ_OK;
}

nq_status nq_add_queen(nq_reader *r, int row, int column, uint64_t line, nq_error *err)
{
    if (!NQ_RESERVE(r->board.queens, r->queen_room, r->board.queen_count + 1))
        return nq_fail_memory(err);
    r->board.queens[r->board.queen_count++] = (nq_queen){row, column, line};
    return NQ_OK;
}

static int by_square(const void *a, const void *b)
{
    const nq_queen *x = a, *y = b;
    return x->row != y->row ? NQ_COMPARE(x->row, y->row) : NQ_COMPARE(x->column, y->column);
}

nq_status nq_end_board(nq_reader *r, nq_error *err)
{
    nq_diagram *board = &r->board;
    for (size_t i = 1; i < board->queen_count; i++)
        if (board->queens[i - 1].row >= board->queens[i].row) {
            qsort(board->queens, board->queen_count, sizeof *board->queens, by_square);
            break;
        }
    return r->reading.take(r->reading.context, board, err);
}

nq_status nq_look_ahead(nq_reader *r, nq_cursor *cursor, nq_segment *segment, nq_error *err)
{
    r->tokens.count = r->tokens.numbers = 0;
    while (!r->tokens.count && nq_segment_next(&r->text, cursor, NQ_BY_LISTS, segment))
        NQ_TRY(nq_tokens_read(&r->tokens, &r->text, segment, err));
    return NQ_OK;
}

nq_status nq_refuse_token(nq_reader *r, const nq_segment *segment, const nq_token *token, const char *wanted,
                          nq_error *err)
{
    nq_place place = nq_token_place(r, segment, token);
    const wchar_t *chars = nq_text_at(&r->text, place.offset);
    if (wmemchr(chars, NQ_BAD_CHARACTER, token->length))
        return nq_fail_at(&r->text, place, err, NQ_ERR_INPUT, "%s", NQ_NOT_TEXT);
    char shown[24] = "";
    for (size_t i = 0; i < NQ_MIN(NQ_MAX(token->length, 1), sizeof shown - 1); i++)
        shown[i] = (char)(chars[i] >= ' ' && chars[i] <= '~' ? chars[i] : '?');
    return nq_fail_board(r, place, err, "this is nearly a board, but '%s' stands where %s belongs", shown, wanted);
}

nq_status nq_refuse_number(const nq_reader *r, nq_place place, const char *lines, int number, int least, nq_error *err)
{
    int n = r->n, first = r->reading.one_based;
    const char *advice = first && !number                     ? "; leave out --one-based if columns count from 0"
                         : !first && least > 0 && number == n ? "; add --one-based if columns count from 1"
                         : !r->n_is_stated && number >= n && number <= NQ_MAX(2 * n, NQ_MAX_N)
                             ? "; a queen may be missing"
                             : "";
    return nq_fail_board(r, place, err, "a board of %d queen%s has %s %d to %d, and not %d%s", n, nq_plural(n), lines,
                         first, n - 1 + first, number, advice);
}
