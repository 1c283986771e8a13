/* Deals lanes into slices, as cards into hands, so that all lanes of a slice use the same few busy diagonals. A
 * diagonal is busy if many probes use it. Those probes can skip the slice, so each diagonal in common halves its cost,
 * or nearly. */
#pragma once

#include "core/join/arena.h"
#include "core/join/loops.h"

/* In the footprint of a lane that is in no slice yet. */
enum { NQ_UNDEALT = 1 << NQ_FOOTPRINT_BITS };

/* Lanes that wait to be dealt. Starts zeroed. */
typedef struct {
    uint64_t *diagonals; /* of each lane, a bit for each; or NQ_EMPTY_LANE */
    uint16_t *columns;   /* of the matrix */
    size_t count, diagonal_room, column_room;
} nq_lanes;

/* Makes room for so many more. False when out of memory. */
static inline bool nq_lanes_reserve(nq_lanes *lanes, size_t more)
{
    return NQ_RESERVE(lanes->diagonals, lanes->diagonal_room, lanes->count + more) &&
           NQ_RESERVE(lanes->columns, lanes->column_room, lanes->count + more);
}

static inline void nq_lanes_add(nq_lanes *lanes, uint64_t diagonals, size_t column)
{
    lanes->diagonals[lanes->count] = diagonals;
    lanes->columns[lanes->count++] = (uint16_t)column;
}

/* Where slices come from and go to, and how they are dealt. */
typedef struct {
    const nq_setup *setup;
    nq_centre centre;
    double busy[NQ_FOOTPRINT_BITS]; /* from nq_find_busy */
    bool nibbles;                   /* for the dense join: the lanes come column by column, and in whole nibbles */
    nq_placements *list;            /* to work in; what it held is lost */
    nq_arena *arena;
    nq_node *leaves; /* one for each slice so far */
    size_t leaf_count, leaf_room;
} nq_deal;

/* Makes slices of the lanes until at most `keep` are left. With 0, only the last slice is not full. False when out of
 * memory. */
bool nq_deal_lanes(nq_deal *deal, nq_lanes *lanes, size_t keep);
