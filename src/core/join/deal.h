/* Deals lanes into slices, so that all lanes of a slice use the same busy diagonals. A probe that uses one of them
 * skips the slice, so each diagonal in common halves its cost, or nearly. */
#pragma once

#include "core/join/loops.h"
#include "core/join/stock.h"

/* In the footprint of a lane that is in no slice yet. */
enum { NQ_UNDEALT = 1 << NQ_FOOTPRINT_BITS };

/* Lanes that wait to be dealt. In the list, a lane's code is its index and its tag is its column. */
typedef struct {
    nq_placements *list;
    uint64_t *diagonals; /* of each lane, a bit for each; or NQ_EMPTY_LANE */
    uint16_t *columns;
    size_t diagonal_room, column_room;
} nq_lanes;

/* False when out of memory. */
static inline bool nq_lanes_reserve(nq_lanes *lanes, size_t size)
{
    return nq_placements_reserve(lanes->list, size) && NQ_RESERVE(lanes->diagonals, lanes->diagonal_room, size) &&
           NQ_RESERVE(lanes->columns, lanes->column_room, size);
}

static inline void nq_lanes_set(const nq_lanes *lanes, size_t i, int n, uint64_t diagonals, size_t column)
{
    lanes->diagonals[i] = diagonals;
    lanes->list->footprint[i] = nq_footprint_of(n, diagonals) | NQ_UNDEALT;
    lanes->list->code[i] = (uint32_t)i;
    lanes->list->tag[i] = lanes->columns[i] = (uint16_t)column;
}

/* Where slices come from and go to, and how they are dealt. */
typedef struct {
    const nq_setup *setup;
    int n;
    bool sparse;
    double busy[NQ_FOOTPRINT_BITS]; /* in proportion to the probes on each diagonal */
    nq_stock *stock;
    nq_node *leaves; /* one for each slice so far */
    size_t leaf_count, leaf_room;
} nq_deal;

/* Makes slices of the lanes, all full but the last, and leaves the list empty. For the dense join the lanes must come
 * column by column, and in whole nibbles. False when out of memory. */
bool nq_deal_lanes(nq_deal *deal, nq_lanes *lanes);
