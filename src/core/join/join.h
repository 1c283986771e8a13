/* Counts the pairs of placements, one from each quarter of a colour, that share no diagonal. That is a join. Both forms
 * of the split count solutions in three steps (docs/split.md has the idea):
 *
 *   1. The colour with fewer queens, `few`, is joined, and its pairs are counted in a matrix by the columns they use.
 *   2. The fold turns those counts into weights for the other colour, `many`.
 *   3. That colour is joined, and the weights of its pairs are added up. The sum is the number of solutions.
 *
 * One quarter's placements are the lanes, which are laid out once for many units. The other's are the probes, which are
 * listed afresh for each join. To follow a join, read these headers in this order:
 *
 *   quarter.h, placements.h   list a quarter's placements
 *   slice.h                   stores 512 lanes so that a probe is tested against all of them at once
 *   footprint.h, deal.h       choose lanes for a slice that have diagonals in common, so that most probes can skip it
 *   tree.h                    orders the slices by those diagonals
 *   panel.h, matrix.h         say what one join covers, and hold its counts
 *   band.h                    takes the probes a cache's worth at a time
 *   choice.h                  chooses among three ways to count the pairs that pass the test
 *   fold.h                    is step 2 */
#pragma once

#include "core/join/layout.h"

/* What a thread joins with. */
typedef struct {
    const nq_setup *setup;
    nq_sampling *sampling; /* if given, only one random band is joined, and the result means nothing */
    nq_band band;
    nq_buffer band_cells;
    nq_layout layout;
    nq_arena spare_arena; /* for the lanes that a panel has not kept */
    nq_tree spare_tree;
    nq_matrix pairs, weights;
} nq_joiner;

typedef struct {
    const nq_panel *panel;
    nq_quarter *quarter; /* to list placements with */
    nq_area probes;
    const bool *wanted_rows; /* the others have no probes. NULL for all */
} nq_join;

/* The joiner must be zeroed, and the setup outlive it. */
void nq_joiner_open(nq_joiner *joiner, const nq_setup *setup, int n, size_t spare_bytes);
void nq_joiner_close(nq_joiner *joiner);

/* Makes the joiner's pairs, or its weights, so many cells of zero. */
nq_status nq_joiner_clear(const nq_joiner *joiner, nq_matrix *matrix, size_t cells, nq_error *err);

/* The three steps. Each adds to what is there: the joiner's pairs, its weights, or the total. */
nq_status nq_join_pairs(nq_joiner *joiner, const nq_join *join, nq_error *err);
void nq_join_fold(nq_joiner *joiner, const nq_fold *fold);
nq_status nq_join_weigh(nq_joiner *joiner, const nq_join *join, nq_u128 *total, nq_error *err);
