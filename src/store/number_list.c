#include "store/number_list.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool nq_number_list_take(const char **text, uint32_t most, nq_number_list *list)
{
    nq_range spans[NQ_MAX_SPANS];
    nq_ranges numbers = {.items = spans, .room = NQ_MAX_SPANS};
    for (bool more = true; more; *text += more) {
        uint64_t first, last;
        if (numbers.count == NQ_MAX_SPANS || !nq_take_number(text, 10, most, &first))
            return false;
        last = first;
        if (**text == '-' && (++*text, !nq_take_number(text, 10, most, &last)))
            return false;
        if (!first || last < first)
            return false;
        spans[numbers.count++] = (nq_range){first, last + 1};
        more = **text == ',';
    }
    nq_ranges_tidy(&numbers, true);
    for (*list = (nq_number_list){0}; list->count < numbers.count; list->count++) {
        list->spans[list->count].first = (uint32_t)spans[list->count].begin;
        list->spans[list->count].last = (uint32_t)spans[list->count].end - 1;
    }
    return true;
}

uint32_t nq_number_list_next(const nq_number_list *list, uint32_t after)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->spans[i].last > after)
            return NQ_MAX(list->spans[i].first, after + 1);
    return 0;
}

void nq_number_list_write(const nq_number_list *list, char *text, size_t room)
{
    size_t length = 0;
    *text = '\0';
    for (uint32_t i = 0; i < list->count && length < room; i++) {
        length += snprintf(text + length, room - length, "%s%" PRIu32, i ? "," : "", list->spans[i].first);
        if (list->spans[i].last > list->spans[i].first && length < room)
            length += snprintf(text + length, room - length, "-%" PRIu32, list->spans[i].last);
    }
    if (length >= room)
        memcpy(text + room - sizeof "...", "...", sizeof "...");
}
