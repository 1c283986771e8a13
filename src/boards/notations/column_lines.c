/* Reads a list of columns that goes over several lines without brackets, with one number or a few on each line. Solvers
 * of very large boards often print that. */
#include <stdlib.h>

#include "base/buffer.h"
#include "boards/notations/columns.h"

/* "0010" is not, and neither is ",1,,": those are rows of a grid. */
static bool is_line_of_numbers(const nq_reader *r, const nq_segment *s)
{
    const nq_token *t = r->tokens.items;
    if (!r->tokens.count || r->tokens.numbers < r->tokens.count || !s->is_line || t->separators)
        return false;
    const wchar_t *digits = nq_segment_chars(r, s) + t->at;
    return (digits[0] != '0' || !nq_is_digit(digits[1])) &&
           !(nq_is_separator(digits[t->length]) && nq_is_separator(digits[t->length + 1]));
}

/* Takes lines, from the one on offer, until it has so many numbers. *end becomes the cursor after the last. */
static nq_status gather(nq_reader *r, size_t most, nq_tokens *all, nq_cursor *end, nq_error *err)
{
    nq_cursor cursor = *end;
    nq_segment s = r->segment;
    bool one_each = r->tokens.count == 1;
    do {
        if (!NQ_RESERVE(all->items, all->room, all->count + r->tokens.count))
            return nq_fail_memory(err);
        for (size_t i = 0; i < r->tokens.count; i++) {
            nq_token *t = &all->items[all->count++];
            *t = r->tokens.items[i];
            t->at += (uint32_t)(s.place.offset - r->segment.place.offset);
            t->line = (uint32_t)(s.place.line - r->segment.place.line);
        }
        *end = cursor;
        if (all->count < most)
            NQ_TRY(nq_look_ahead(r, &cursor, &s, err));
    } while (all->count < most && is_line_of_numbers(r, &s) && !s.after_blank_line &&
             (!one_each || r->tokens.count == 1));
    return NQ_OK;
}

static int64_t largest_of(nq_numbers list)
{
    int largest = 0;
    for (size_t i = 0; i < list.count; i++)
        largest = NQ_MAX(largest, list.first[i].value);
    return largest;
}

/* Whether the first line could give N, as the number of the others. */
static bool may_begin_with_size(const nq_reader *r, nq_numbers list)
{
    size_t size = list.count - 1, within = 0;
    for (size_t i = 1; i < list.count; i++)
        within += list.first[i].value < (int64_t)size + r->reading.one_based;
    return size >= 4 && (size_t)list.first->value == size && within == size && (r->n < 0 || (size_t)r->n == size);
}

static nq_status read_numbers(nq_reader *r, nq_numbers list, bool one_each, nq_cursor end, nq_error *err)
{
    if (one_each && !r->board.line && may_begin_with_size(r, list)) {
        if (r->n >= 0 || r->reading.one_based)
            return NQ_OK;
        return nq_fail_at(&r->text, r->segment.place, err, NQ_ERR_INPUT,
                          "this can be read in two ways: as a board of N=%zu if this line gives N, or as one of N=%zu "
                          "if it is a column. Give N",
                          list.count - 1, list.count);
    }
    /* Lines of small boards have only small numbers, however many lines there are. */
    bool is_spread = one_each || (list.count > 16 && 4 * largest_of(list) > 3 * (int64_t)list.count);
    if (is_spread && (list.count > NQ_MAX_CHECKED_N || nq_could_be_columns(r, list))) {
        r->after = end;
        return nq_add_columns(r, list, err);
    }
    r->no_long_list_before = list.count > NQ_MAX_N ? end.place.offset : 0;
    return NQ_OK;
}

nq_status nq_read_column_lines(nq_reader *r, nq_error *err)
{
    if (!is_line_of_numbers(r, &r->segment) || r->n == 1 || r->segment.place.line == r->size_line ||
        r->segment.place.offset < r->no_long_list_before)
        return NQ_OK;
    int64_t count = (int64_t)r->tokens.count;
    if (count > 1 && (r->n < 0 ? largest_of((nq_numbers){r->tokens.items, count}) <= count + 1 : 2 * count > r->n))
        return NQ_OK; /* the line is a board by itself, or nearly */
    /* The survey looks beyond N lines, to see whether there is one more that gives N. */
    size_t most = (r->n < 0 ? NQ_MAX_CHECKED_N : r->n) + (r->n < 0 || r->phase == NQ_SURVEY ? 2 : 0);
    nq_tokens all = {0};
    nq_cursor end = r->after;
    nq_status status = gather(r, most, &all, &end, err);
    if (status == NQ_OK)
        status = read_numbers(r, (nq_numbers){all.items, all.count}, count == 1, end, err);
    free(all.items);
    return status == NQ_OK && !r->taken ? nq_tokens_read(&r->tokens, &r->text, &r->segment, err) : status;
}
