/* A list of placements: ways to put queens on a quarter board (quarter.h) so that none attacks another.
 *
 * A placement is three words of 32 bits. They stand in three parallel arrays, so that vectors can filter a list.
 *
 *   word       bits    holds
 *   footprint   0..31  the central diagonals that the queens use (footprint.h)
 *   code        0..31  digits 0 to 3
 *   tag         0..15  digits 4 and 5
 *              22..31  for a probe, its row in its band (band.h). A narrow footprint has that too, in the same bits
 *
 * The digits say where the queens stand, and are what a join looks up in its tables. A digit is a byte, and covers two
 * queens. With the quarter's columns numbered from 0, queens in columns x and y make the digit x + 16 * y. For example,
 * four queens in columns 4, 0, 7 and 2 have the code 0x2704.
 *
 * A digit that covers one queen is x + 1, and digit 0 of a placement without queens is 1. Two queens never share a
 * column, so no placement has the code 0. An item with that code is a blank, which only fills a place in a list.
 *
 * The stored levels of a quarter have at most eight queens, so they need no digits in the tag. There it holds the
 * cells that the queens attack in the last queen's row: along one diagonal in bits 0..15, along the other in 16..31. */
#pragma once

#include "core/join/footprint.h"

enum {
    NQ_QUEEN_BITS = 4,
    NQ_DIGIT_BITS = 2 * NQ_QUEEN_BITS,
    NQ_DIGIT_VALUES = 1 << NQ_DIGIT_BITS,
    NQ_MAX_DIGITS = 6,
    NQ_CODE_DIGITS = 4, /* the rest are in the tag */
    NQ_SLACK = 384      /* items that vector loops may touch, or prefetch, beyond a list's end */
};

typedef struct {
    uint32_t *footprint, *code, *tag;
    size_t size, room;
} nq_placements;

bool nq_placements_grow(nq_placements *list, size_t room);
void nq_placements_free(nq_placements *list);

/* Makes room for `size` items and a vector's slack. False when out of memory. */
static inline bool nq_placements_reserve(nq_placements *list, size_t size)
{
    return size + NQ_SLACK <= list->room || nq_placements_grow(list, size + NQ_SLACK);
}

/* Appends an item with the code 0. False when out of memory. */
static inline bool nq_placements_add_blank(nq_placements *list, uint32_t footprint, uint32_t tag)
{
    if (!nq_placements_reserve(list, list->size + 1))
        return false;
    list->footprint[list->size] = footprint;
    list->code[list->size] = 0;
    list->tag[list->size++] = tag;
    return true;
}

static inline size_t nq_digit_of(const nq_placements *list, size_t i, int digit)
{
    uint32_t word = digit < NQ_CODE_DIGITS ? list->code[i] : list->tag[i];
    return (word >> digit % NQ_CODE_DIGITS * NQ_DIGIT_BITS) % NQ_DIGIT_VALUES;
}
