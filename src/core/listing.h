/* Lists a whole board on several threads, in lexicographic order and in bounded memory. nqueens.h has the calls that
 * read a listing and close it.
 *
 * One walk (prefix/walk.h) goes through the placements of the upper rows. It cuts them into batches of a few prefixes,
 * which take the slots of a ring in turn:
 *
 *   ... | free | the caller reads it | ready | being filled | ready | being filled | free | ...
 *                ^ oldest                                                            ^ taken
 *
 * Any thread cuts the next batch, and fills its slot with the solutions. The caller gets the slots in order, and fills
 * one itself whenever the oldest is not ready. While the ring is full the other threads sleep, so a slow reader costs
 * no memory. With one thread, the caller does it all. */
#pragma once

#include "core/board.h"
#include "core/kernel.h"

typedef struct {
    nq_board board;
    bool unique; /* only the least solution of each class */
    const nq_kernel *kernel;
    int threads; /* the caller's among them */
} nq_listing_config;

nq_status nq_listing_start(nq_listing **listing, const nq_listing_config *config, nq_error *err);
