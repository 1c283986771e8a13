#include "schedule/ranges.h"

#include <stdlib.h>

#include "base/buffer.h"

bool nq_ranges_add(nq_ranges *ranges, nq_range range)
{
    if (range.begin >= range.end)
        return true;
    if (!NQ_RESERVE(ranges->items, ranges->room, ranges->count + 1))
        return false;
    ranges->items[ranges->count++] = range;
    ranges->units += nq_range_size(range);
    return true;
}

bool nq_ranges_extend(nq_ranges *ranges, nq_range range)
{
    if (!ranges->count || ranges->items[ranges->count - 1].end != range.begin)
        return nq_ranges_add(ranges, range);
    ranges->items[ranges->count - 1].end = range.end;
    ranges->units += nq_range_size(range);
    return true;
}

void nq_ranges_free(nq_ranges *ranges)
{
    free(ranges->items);
    *ranges = (nq_ranges){0};
}

static int longest_first(const void *a, const void *b)
{
    const nq_range *x = a, *y = b;
    return x->begin != y->begin ? NQ_COMPARE(x->begin, y->begin) : NQ_COMPARE(y->end, x->end);
}

void nq_ranges_tidy(nq_ranges *ranges, bool coalesce)
{
    if (!ranges->count)
        return;
    qsort(ranges->items, ranges->count, sizeof *ranges->items, longest_first);
    size_t count = ranges->count;
    ranges->count = ranges->units = 0;
    for (size_t i = 0; i < count; i++) { /* in place, so adding needs no memory */
        nq_range range = ranges->items[i];
        range.begin = NQ_MAX(range.begin, ranges->count ? ranges->items[ranges->count - 1].end : 0);
        if (range.begin < range.end)
            (coalesce ? nq_ranges_extend : nq_ranges_add)(ranges, range);
    }
}

bool nq_ranges_subtract(nq_ranges *ranges, const nq_ranges *gone)
{
    nq_ranges left = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < ranges->count; i++) {
        nq_range rest = ranges->items[i];
        for (size_t j = nq_ranges_from(gone, rest.begin); j < gone->count && gone->items[j].begin < rest.end; j++) {
            fine &= nq_ranges_add(&left, (nq_range){rest.begin, gone->items[j].begin});
            rest.begin = gone->items[j].end;
        }
        fine &= nq_ranges_add(&left, rest);
    }
    nq_ranges_free(fine ? ranges : &left);
    if (fine)
        *ranges = left;
    return fine;
}

uint64_t nq_ranges_units_in(const nq_ranges *ranges, nq_range range)
{
    uint64_t units = 0;
    for (size_t i = nq_ranges_from(ranges, range.begin); i < ranges->count && ranges->items[i].begin < range.end; i++)
        units += nq_range_size(nq_range_overlap(range, ranges->items[i]));
    return units;
}

double nq_ranges_cost_in(const nq_ranges *ranges, nq_range range, const nq_plan *plan)
{
    double cost = 0;
    for (size_t i = nq_ranges_from(ranges, range.begin); i < ranges->count && ranges->items[i].begin < range.end; i++) {
        nq_range both = nq_range_overlap(ranges->items[i], range);
        cost += nq_plan_cost(plan, both.begin, both.end);
    }
    return cost;
}

nq_range nq_part_range(nq_part part, uint64_t units, uint64_t block_units, uint64_t i)
{
    if (!part.index)
        return (nq_range){i ? units : 0, units};
    uint64_t begin = (i * part.count + part.index - 1) * block_units;
    return (nq_range){NQ_MIN(begin, units), NQ_MIN(begin + block_units, units)};
}

bool nq_part_holds(nq_part part, uint64_t units, uint64_t block_units, nq_range range)
{
    nq_range own = nq_part_range(part, units, block_units, part.index ? range.begin / block_units / part.count : 0);
    return own.begin <= range.begin && range.begin < range.end && range.end <= own.end;
}
