/* Sets of units, and the units of a part. */
#pragma once

#include "core/plan.h"

typedef struct {
    uint64_t begin, end;
} nq_range;

static inline uint64_t nq_range_size(nq_range range)
{
    return range.end - range.begin;
}

/* The units that are in both. */
static inline nq_range nq_range_overlap(nq_range a, nq_range b)
{
    uint64_t begin = NQ_MAX(a.begin, b.begin);
    return (nq_range){begin, NQ_MAX(begin, NQ_MIN(a.end, b.end))};
}

/* Ascending and disjoint. Ranges that touch stay apart: no chunk spans two. Starts zeroed. */
typedef struct {
    nq_range *items;
    size_t count, room;
    uint64_t units;
} nq_ranges;

/* Appends a range, unless it is empty. False when out of memory. */
bool nq_ranges_add(nq_ranges *ranges, nq_range range);
/* The same, but a range that touches the last one becomes part of it. */
bool nq_ranges_extend(nq_ranges *ranges, nq_range range);
void nq_ranges_free(nq_ranges *ranges);

/* For ranges that were added in any order and may overlap: sorts them, and leaves each unit in the first that has it.
 * With `coalesce`, ranges that touch become one. */
void nq_ranges_tidy(nq_ranges *ranges, bool coalesce);

/* Takes the units of `gone` away. False when out of memory, and then nothing has changed. */
bool nq_ranges_subtract(nq_ranges *ranges, const nq_ranges *gone);

/* The index of the last range that begins at or before a unit; else 0. */
static inline size_t nq_ranges_find(const nq_ranges *ranges, uint64_t unit)
{
    return nq_last_at_most(ranges->items, ranges->count, sizeof *ranges->items, unit);
}

/* The index of the first range that ends after a unit, or their number. */
static inline size_t nq_ranges_from(const nq_ranges *ranges, uint64_t unit)
{
    size_t i = nq_ranges_find(ranges, unit);
    return i + (i < ranges->count && ranges->items[i].end <= unit);
}

/* How many units of the range are in the set. */
uint64_t nq_ranges_units_in(const nq_ranges *ranges, nq_range range);

/* The cost (core/method.h) of those units. */
double nq_ranges_cost_in(const nq_ranges *ranges, nq_range range, const nq_plan *plan);

static inline double nq_ranges_cost(const nq_ranges *ranges, const nq_plan *plan)
{
    return nq_ranges_cost_in(ranges, (nq_range){0, plan->units}, plan);
}

static inline bool nq_ranges_hold(const nq_ranges *ranges, nq_range range)
{
    return nq_ranges_units_in(ranges, range) == nq_range_size(range);
}

/* Part `index` of `count`, from 1, takes every count-th block of units. Index 0 is the whole run. */
typedef struct {
    uint32_t index, count;
} nq_part;

enum { NQ_MAX_PARTS = 1000000 };

/* Which of so many parts has a unit. 0 for no parts. */
static inline uint32_t nq_part_index(uint32_t parts, uint64_t block_units, uint64_t unit)
{
    return parts ? (uint32_t)(unit / block_units % parts) + 1 : 0;
}

static inline bool nq_part_has_unit(nq_part part, uint64_t block_units, uint64_t unit)
{
    return !part.index || nq_part_index(part.count, block_units, unit) == part.index;
}

/* The part's i-th range, or an empty one beyond its last. */
nq_range nq_part_range(nq_part part, uint64_t units, uint64_t block_units, uint64_t i);

bool nq_part_holds(nq_part part, uint64_t units, uint64_t block_units, nq_range range);
