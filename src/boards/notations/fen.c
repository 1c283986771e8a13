/* Forsyth-Edwards Notation, for any N: "1Q2/3Q/Q3/2Q1 w - - 0 1". The rows come from the top, and a number stands for
 * so many free cells. Queens of either colour are placed queens, and the fields after the first mean nothing here. */
#include "boards/notations/notation.h"

static bool is_queen(wchar_t c)
{
    return c == 'Q' || c == 'q';
}

/* Dates, fractions and paths have slashes too. */
static bool is_fen(const nq_reader *r, const wchar_t *word, size_t length)
{
    size_t slashes = 0, queens = 0, others = 0;
    for (size_t i = 0; i < length; i++) {
        slashes += word[i] == '/';
        queens += is_queen(word[i]);
        others += !nq_is_digit(word[i]) && !wcschr(L"/QqKkRrBbNnPp", word[i]);
    }
    if (!slashes || *word == '/')
        return false;
    if (r->phase == NQ_LAST_RESORT && !r->reading.is_list)
        return !others;
    if (slashes < 2)
        return queens && !others && r->notation == NQ_FEN;
    return queens ? others <= length / 8 + 1 : slashes > 2 && !others;
}

/* Moves past the cells at *at, which are a queen or so many free ones, and gives their number. 0 if there are none. */
static int64_t take_cells(const wchar_t **at)
{
    if (!nq_is_digit(**at))
        return is_queen(**at) ? (++*at, 1) : 0;
    wchar_t *end;
    long long count = wcstoll(*at, &end, 10);
    *at = count ? end : *at;
    return NQ_MIN(count, INT32_MAX);
}

static int64_t width_of(const wchar_t *row)
{
    int64_t width = 0;
    for (int64_t cells; (cells = take_cells(&row));)
        width += cells;
    return width;
}

static nq_status read_position(nq_reader *r, nq_place place, size_t length, nq_error *err)
{
    const wchar_t *word = nq_text_at(&r->text, place.offset), *end = word + length, *at = word;
    size_t good = wcsspn(word, L"0123456789Qq/");
    if (good < length)
        return nq_text_refuse(&r->text, nq_text_move(&r->text, place, good), nq_fault(r),
                              "this FEN may hold queens, but no other piece", err);
    NQ_TRY(nq_begin_board(r, NQ_FEN, width_of(word), "column", place, err));
    int rows = 0;
    for (; at <= end; at++, rows++) {
        nq_place here = place;
        here.offset += at - word;
        if (rows == r->n)
            return nq_fail_board(r, here, err, "a board of %d columns has only %d rows", r->n, r->n);
        int64_t width = width_of(at);
        if (width != r->n)
            return nq_fail_board(r, here, err, "this row has %" PRId64 " cell%s, but the first has %d", width,
                                 nq_plural(width), r->n);
        for (int column = 0; column < r->n; column += (int)take_cells(&at))
            if (is_queen(*at))
                NQ_TRY(nq_add_queen(r, rows, column, place.line, err));
        if (at < end && *at != '/')
            return nq_fail_board(r, here, err, "%s", "a number in a FEN is 1 or more");
    }
    place.offset += length;
    if (rows < r->n)
        return nq_fail_board(r, place, err, "the board ends after %d row%s, but has %d columns", rows, nq_plural(rows),
                             r->n);
    return nq_end_board(r, err);
}

nq_status nq_read_fen(nq_reader *r, nq_error *err)
{
    const wchar_t *at = nq_segment_chars(r, &r->segment), *end = at + r->segment.length;
    if (!wmemchr(at, '/', r->segment.length))
        return NQ_OK;
    for (nq_place place = r->segment.place; at < end;) {
        size_t length = 0;
        while (at + length < end && !nq_is_punctuation(at[length]) && at[length] != ':' && at[length] != '=')
            length++;
        if (is_fen(r, at, length))
            NQ_TRY(read_position(r, place, length, err));
        length += at + length < end;
        place = nq_text_move(&r->text, place, length);
        at += length;
    }
    return NQ_OK;
}
