/* Joins a panel's lanes with the probes of one quarter, band by band. Both forms of the split count with it:
 *
 *   1. The colour with fewer queens, `few`, is joined to count its pairs in a matrix.
 *   2. The fold (fold.h) turns those into weights for the other colour, `many`.
 *   3. That is joined to add up the weights of its pairs, which is the number of solutions. */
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
