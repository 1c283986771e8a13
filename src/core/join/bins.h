/* Holds the lanes of a large tree until they are dealt (deal.h).
 *
 * Dealing needs about four times the memory of the slices that it makes. So where the lanes are many, they are first
 * sorted into 256 bins, by which of the eight most central diagonals they use, and then dealt a few bins at a time.
 * Little is lost, as the dealer would have begun with those diagonals anyway. A bin lies in pages of the arena that its
 * slices will come from, so a tree takes hardly more memory while it is built than afterwards. */
#pragma once

#include "core/join/deal.h"

enum { NQ_BINS = 256 };

typedef struct nq_bin_page {
    struct nq_bin_page *next;
    uint64_t diagonals[NQ_SLICE_LANES - 1];
    uint16_t columns[NQ_SLICE_LANES - 1];
} nq_bin_page;

/* Starts zeroed. Neighbouring bins differ in the least central of the diagonals. */
typedef struct {
    size_t lanes[NQ_BINS];
    nq_bin_page *first[NQ_BINS], *last[NQ_BINS];
} nq_bins;

/* Moves all the lanes to their bins. False when out of memory. */
bool nq_bins_fill(nq_bins *bins, int n, nq_lanes *lanes, nq_arena *arena);

/* Moves the lanes of one bin to the end of the list. False when out of memory. */
bool nq_bins_empty(nq_bins *bins, size_t bin, nq_lanes *lanes, nq_arena *arena);

/* A page of the arena is a slice, or part of a bin. */
static inline size_t nq_page_bytes(int n)
{
    return NQ_MAX(nq_slice_bytes(n), nq_round_up(sizeof(nq_bin_page), sizeof(nq_lane_set)));
}
