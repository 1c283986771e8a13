/* The columns as one string of digits, "2413", for N from 4 to 10. */
#include "boards/notations/notation.h"

enum { LEAST_N = 4, MOST_N = 10 };

static size_t count_digits(const wchar_t *word, size_t length)
{
    size_t digits = 0;
    for (size_t i = 0; i < length; i++)
        digits += nq_is_digit(word[i]);
    return digits;
}

/* Whether its digits are all columns, and all differ but for one. Few other numbers are like that. */
static bool resembles_a_board(const nq_reader *r, const nq_segment *s, const nq_token *t)
{
    const wchar_t *word = nq_segment_chars(r, s) + t->at;
    if (t->kind != NQ_NUMBER || t->length < LEAST_N || t->length > MOST_N || count_digits(word, t->length) < t->length)
        return false;
    uint32_t used = 0;
    for (size_t i = 0; i < t->length; i++)
        used |= 1U << (word[i] - '0');
    return nq_highest(used) <= (int)t->length && nq_popcount(used) + 1 >= (int)t->length;
}

/* The columns of a very large board may begin with such a number, but the next few are then not like it. */
static nq_status begins_a_large_board(nq_reader *r, bool *answer, nq_error *err)
{
    enum { ENOUGH = 8 };
    nq_cursor cursor = r->after;
    nq_segment s = r->segment;
    size_t seen = 0, alike = 0;
    while (seen < ENOUGH && r->tokens.count && r->tokens.numbers == r->tokens.count) {
        for (size_t i = 0; i < r->tokens.count && seen < ENOUGH; i++, seen++)
            alike += resembles_a_board(r, &s, &r->tokens.items[i]);
        NQ_TRY(nq_look_ahead(r, &cursor, &s, err));
    }
    *answer = seen == ENOUGH && 2 * alike < seen;
    return nq_tokens_read(&r->tokens, &r->text, &r->segment, err);
}

static nq_status add_board(nq_reader *r, const nq_token *t, nq_error *err)
{
    nq_place place = nq_token_place(r, &r->segment, t);
    const wchar_t *word = nq_text_at(&r->text, place.offset);
    NQ_TRY(nq_begin_board(r, NQ_DIGITS, t->length, "queen", place, err));
    for (int row = 0; row < r->n; row++) {
        int digit = word[row] - '0', column = digit - r->reading.one_based;
        if (!nq_is_digit(word[row]))
            return nq_refuse_token(r, &r->segment, t, "a string of digits", err);
        if (column < 0 || column >= r->n)
            return nq_refuse_number(r, nq_text_move(&r->text, place, row), "columns", digit,
                                    !wmemchr(word, '0', t->length), err);
        NQ_TRY(nq_add_queen(r, row, column, place.line, err));
    }
    return nq_end_board(r, err);
}

/* In a file of such strings, a line that is about as long, and nearly all digits, is meant as one too. */
static nq_status read_line_alike(nq_reader *r, nq_error *err)
{
    const nq_segment *s = &r->segment;
    const nq_token *first = r->tokens.items, *last = first + r->tokens.count - 1;
    const wchar_t *word = nq_segment_chars(r, s) + first->at;
    size_t length = last->at + last->length - first->at, digits = count_digits(word, length);
    if (!s->is_line || digits < 3 || 2 * (int64_t)digits <= r->n || digits + 1 < length)
        return NQ_OK;
    if (digits == length)
        return add_board(r, first, err);
    return (int64_t)length > r->n + 1 || !wcsncmp(word, L"0.", 2)
               ? NQ_OK
               : nq_text_refuse(&r->text, nq_text_move(&r->text, s->place, first->at + wcsspn(word, L"0123456789")),
                                nq_fault(r), "a column is a digit here", err);
}

/* Whether the strings from `first` to `end` are boards. "Solution 1: 2413" has one. But "nodes: 2413" may only have one
 * in a file that has nothing better. */
static bool are_boards(const nq_reader *r, const nq_token *first, const nq_token *end)
{
    size_t before = first - r->tokens.items, after = r->tokens.items + r->tokens.count - end;
    bool is_known = r->notation == NQ_DIGITS;
    if (r->n >= 0 && (int)first->length != r->n)
        return false;
    if (!after && (!before || first[-1].kind == NQ_KEY || (before == 1 && first[-1].kind == NQ_NUMBER)))
        return true;
    return (is_known || r->phase == NQ_LAST_RESORT) && (!before || first[-1].kind != NQ_NUMBER) &&
           (!after || end->kind != NQ_NUMBER);
}

nq_status nq_read_digits(nq_reader *r, nq_error *err)
{
    size_t first = 0, end, count = r->tokens.count;
    const nq_token *t = r->tokens.items;
    while (first < count && !resembles_a_board(r, &r->segment, &t[first]))
        first++;
    for (end = first; end < count && t[end].kind == NQ_NUMBER && t[end].length == t[first].length;)
        end++;
    if (first == end || !are_boards(r, t + first, t + end))
        return r->notation == NQ_DIGITS ? read_line_alike(r, err) : NQ_OK;
    bool is_large = false;
    if (r->n < 0)
        NQ_TRY(begins_a_large_board(r, &is_large, err));
    for (; !is_large && first < end; first++)
        NQ_TRY(add_board(r, &r->tokens.items[first], err));
    return NQ_OK;
}
