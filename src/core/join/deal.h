/* Deals lanes into slices, so that all lanes of a slice use the same busy diagonals. A probe that uses one of them
 * skips the slice, so each diagonal in common halves its cost, or nearly. */
#pragma once

#include "core/join/loops.h"

/* In the footprint of a lane that is in no slice yet. */
enum { NQ_UNDEALT = 1 << NQ_FOOTPRINT_BITS };

/* Writes the slices, all full but the last, and a leaf for each. The lanes must come column by column, and in whole
 * nibbles for the dense join; they are used up. Gives the share of them on each diagonal. False when out of memory. */
bool nq_deal(const nq_colour *colour, const nq_split_loops *loops, nq_placements *lanes, void *slices, nq_node *leaves,
             double busy[NQ_FOOTPRINT_BITS]);
