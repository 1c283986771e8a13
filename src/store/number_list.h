/* Lists of numbers such as 2-4,9, with which --section and --part choose the units that a command works on. Any list
 * works on any run. */
#pragma once

#include "base/text.h"
#include "schedule/ranges.h"

enum { NQ_MAX_SPANS = 500 };

/* Numbers from 1, as ascending spans that do not touch. Starts zeroed, and equal lists have equal bytes. */
typedef struct {
    uint32_t count;
    struct {
        uint32_t first, last;
    } spans[NQ_MAX_SPANS];
} nq_number_list;

static inline nq_number_list nq_number_list_of(uint32_t number)
{
    return (nq_number_list){1, {{number, number}}};
}

/* Reads "2-4,9", in any order and with no number above `most`, and moves past it. False if that is not what is there.
 */
bool nq_number_list_take(const char **text, uint32_t most, nq_number_list *list);

/* The least number of the list above `after`, or 0. */
uint32_t nq_number_list_next(const nq_number_list *list, uint32_t after);

static inline bool nq_number_list_has(const nq_number_list *list, uint32_t number)
{
    return number && nq_number_list_next(list, number - 1) == number;
}

/* Its number if it has exactly one, or else 0. */
static inline uint32_t nq_number_list_only(const nq_number_list *list)
{
    return list->count == 1 && list->spans->first == list->spans->last ? list->spans->first : 0;
}

/* "2-4,9". One that does not fit in `room` bytes ends in "...". */
void nq_number_list_write(const nq_number_list *list, char *text, size_t room);
enum { NQ_NUMBER_LIST_CHARS = 16 * NQ_MAX_SPANS + 8 }; /* enough for any */

/* Some of `count` parts. With none chosen it stands for the whole run, and `count` is how that is divided, or 0. */
typedef struct {
    nq_number_list chosen;
    uint32_t count;
} nq_parts;

static inline nq_parts nq_parts_of(nq_part part)
{
    return (nq_parts){part.index ? nq_number_list_of(part.index) : (nq_number_list){0}, part.count};
}

/* Its index is 0 unless exactly one is chosen. */
static inline nq_part nq_parts_only(const nq_parts *parts)
{
    return (nq_part){nq_number_list_only(&parts->chosen), parts->count};
}

static inline bool nq_parts_include(const nq_parts *parts, uint32_t index)
{
    return !parts->chosen.count || nq_number_list_has(&parts->chosen, index);
}

/* The next part after that index that they include, or 0. */
static inline uint32_t nq_parts_next(const nq_parts *parts, uint32_t after)
{
    return parts->chosen.count ? nq_number_list_next(&parts->chosen, after) : after < parts->count ? after + 1 : 0;
}
