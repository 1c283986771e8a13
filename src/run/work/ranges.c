#include "run/work/ranges.h"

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

bool nq_ranges_join(nq_ranges *ranges, nq_range range)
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

uint64_t nq_part_units(nq_part part, uint64_t units, uint64_t block_units)
{
    if (!part.index || !units)
        return units;
    uint64_t rounds = units / (block_units * part.count);
    return rounds * block_units + nq_range_size(nq_part_range(part, units, block_units, rounds));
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
