/* Reads boards that give the column of each row's queen: "1 3 0 2" or "q = [1, 3, 0, 2];". A row without a queen is -1.
 *
 * Solvers print other numbers too. A list of numbers is taken for a board if it has about N of them, and most could be
 * columns. So "1 3 0" among boards of N = 4 is reported as a wrong board, and is not passed over. */
#include "boards/notations/columns.h"

enum { NO_QUEEN = -1 };

static nq_numbers numbers_from(const nq_reader *r, const nq_token *first)
{
    nq_numbers list = {first, 0};
    while (first + list.count < r->tokens.items + r->tokens.count && first[list.count].kind == NQ_NUMBER)
        list.count++;
    return list;
}

/* How many of them could be columns of a board that has so many queens. */
static size_t count_columns(const nq_reader *r, nq_numbers list, size_t queens)
{
    int64_t most =
        r->phase == NQ_LAST_RESORT && r->n < 0 ? NQ_MAX(2 * (int64_t)queens, NQ_MAX_N) : NQ_MAX((int64_t)queens, r->n);
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += list.first[i].value >= NO_QUEEN && list.first[i].value <= most;
    return count;
}

static bool is_row_of_bits(nq_numbers list)
{
    size_t bits = 0;
    while (bits < list.count && (unsigned)list.first[bits].value <= 1)
        bits++;
    return bits == list.count;
}

/* For numbers among words, which need to look more like a board than those that stand alone. */
static bool is_about_a_board(const nq_reader *r, size_t count, size_t columns)
{
    if (r->phase == NQ_SURVEY)
        return count >= 4 && columns == count && 2 * (int64_t)count > r->n;
    return count >= 3 && 4 * columns >= 3 * count && 2 * (int64_t)count > r->n;
}

bool nq_could_be_columns(const nq_reader *r, nq_numbers list)
{
    return is_about_a_board(r, list.count, count_columns(r, list, list.count));
}

/* Any remark may have a 0 or a 1 in it. That is the board of N=1 only if it is all there is, or a list such as [0]. */
static bool is_board_of_one(const nq_reader *r, int number)
{
    const nq_segment *s = &r->segment;
    if (r->n == 1)
        return s->place.line != r->size_line;
    return r->n < 0 && r->phase == NQ_LAST_RESORT && number <= 1 &&
           (r->has_one_line || (r->numbers == 1 && s->is_list && nq_segment_chars(r, s)[-1] == '['));
}

static bool is_board(const nq_reader *r, nq_numbers list)
{
    const nq_segment *s = &r->segment;
    bool alone = list.count == r->tokens.count && (s->is_line || s->is_list);
    size_t columns = count_columns(r, list, list.count);
    if (list.count > 1 && (r->phase == NQ_SURVEY || r->free_cell) && is_row_of_bits(list))
        return false;
    if (alone && list.count == 1)
        return columns && !list.first->separators && (list.first->length == 1 || list.first->value) &&
               is_board_of_one(r, list.first->value);
    if (alone && ((int64_t)list.count == r->n || (r->phase == NQ_LAST_RESORT && r->has_one_line)))
        return true;
    if (alone && s->is_line && r->phase != NQ_SURVEY)
        return list.count > 2 ? 2 * columns > list.count : columns == 2 && r->notation == NQ_COLUMNS;
    return is_about_a_board(r, list.count, columns);
}

nq_status nq_add_columns(nq_reader *r, nq_numbers list, nq_error *err)
{
    NQ_TRY(
        nq_begin_board(r, NQ_COLUMNS, (int64_t)list.count, "queen", nq_token_place(r, &r->segment, list.first), err));
    for (int row = 0; row < r->n; row++) {
        const nq_token *t = &list.first[row];
        if (t->value == NO_QUEEN)
            continue;
        int64_t column = (int64_t)t->value - r->reading.one_based;
        if (column < 0 || column >= r->n) {
            int least = INT32_MAX;
            for (size_t i = 0; i < list.count; i++)
                least = list.first[i].value == NO_QUEEN ? least : NQ_MIN(least, list.first[i].value);
            return nq_refuse_number(r, nq_token_place(r, &r->segment, t), "columns", t->value, least, err);
        }
        NQ_TRY(nq_add_queen(r, row, (int)column, r->segment.place.line + t->line, err));
    }
    return nq_end_board(r, err);
}

/* What stands beside the numbers, or between them, may have been meant as one more. A solver may put words there. But
 * a board to complete is all there is on its line, after perhaps a name and a colon. */
static nq_status check_neighbours(nq_reader *r, nq_numbers list, nq_error *err)
{
    const nq_token *t = list.first, *end = t + list.count;
    bool is_strict = !r->reading.is_list;
    if (t > r->tokens.items) {
        const wchar_t *before = nq_segment_chars(r, &r->segment) + t[-1].at;
        if (t[-1].kind == NQ_STRAY || (is_strict && wcscspn(before, L":=") >= t->at - t[-1].at))
            return nq_refuse_token(r, &r->segment, t - 1, "a number", err);
    }
    if (end < r->tokens.items + r->tokens.count && (is_strict || end->kind == NQ_STRAY || end->kind == NQ_SQUARE))
        return nq_refuse_token(r, &r->segment, end, "a number", err);
    uint8_t fewest = UINT8_MAX;
    for (t++; t < end; t++)
        fewest = NQ_MIN(fewest, t->separators);
    for (t = list.first + 1; t < end; t++)
        if (t->separators > NQ_MAX(fewest, 1) && t->line == t[-1].line)
            return nq_fail_board(r, nq_token_place(r, &r->segment, t), err, "%s",
                                 "the field before this number is empty; write -1 for a row without a queen");
    return NQ_OK;
}

/* Whether one token parts two lists that are about a board together, and neither of which is one. */
static bool is_interrupted(const nq_reader *r, nq_numbers list)
{
    const nq_token *word = list.first + list.count;
    if (word + 1 >= r->tokens.items + r->tokens.count || r->phase == NQ_SURVEY)
        return false;
    nq_numbers rest = numbers_from(r, word + 1);
    size_t count = list.count + rest.count;
    return rest.count && (int64_t)list.count != r->n && (int64_t)rest.count != r->n &&
           is_about_a_board(r, count, count_columns(r, list, count + 1) + count_columns(r, rest, count + 1));
}

/* In a file of columns, a line of nothing but numbers and slips was meant as one more board. */
static nq_status refuse_garbled_line(nq_reader *r, nq_error *err)
{
    const nq_token *slip = NULL;
    for (const nq_token *t = r->tokens.items; t < r->tokens.items + r->tokens.count; t++) {
        if (t->kind != NQ_STRAY && (t->kind != NQ_NUMBER || t->value > r->n))
            return NQ_OK;
        slip = slip || t->kind != NQ_STRAY ? slip : t;
    }
    return slip && r->notation == NQ_COLUMNS && 2 * (int64_t)r->tokens.numbers >= r->n
               ? nq_refuse_token(r, &r->segment, slip, "a number", err)
               : NQ_OK;
}

/* DIMACS begins a comment so. */
static bool is_remark(const nq_reader *r)
{
    return r->tokens.items->kind == NQ_STRAY && !wcsncmp(nq_segment_chars(r, &r->segment), L"c ", 2);
}

nq_status nq_read_columns(nq_reader *r, nq_error *err)
{
    if (!r->tokens.numbers || is_remark(r))
        return NQ_OK;
    for (const nq_token *t = r->tokens.items; t < r->tokens.items + r->tokens.count; t++) {
        nq_numbers list = numbers_from(r, t);
        if (list.count && is_interrupted(r, list))
            return nq_refuse_token(r, &r->segment, t + list.count, "a number", err);
        if (list.count && is_board(r, list)) {
            NQ_TRY(check_neighbours(r, list, err));
            NQ_TRY(nq_add_columns(r, list, err));
        }
        t += list.count;
    }
    return r->taken ? NQ_OK : refuse_garbled_line(r, err);
}
