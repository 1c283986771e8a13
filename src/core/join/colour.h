/* One colour of the board: two quarter boards, to be joined into the pairs of placements that share no diagonal.
 *
 * The placements of the quarter on the fixed rows are the lanes. They are laid out in slices and trees once for many
 * units. The other quarter's placements are the probes. They come in bands, and each is tested against a whole slice at
 * once. The pairs are counted in a matrix. */
#pragma once

#include "core/join/matrix.h"
#include "core/join/quarter.h"
#include "core/join/tree.h"

typedef struct {
    bool sparse;
    const uint16_t *sets; /* for each column of the matrix, the lanes' set of columns of the board */
    size_t set_count;
    const uint16_t *probe_sets; /* the same for each row of the matrix, and the probes */
    size_t probe_set_count;
    nq_quarter quarter; /* of the lanes while they are laid out, then of the probes */
    nq_tree *trees;
    size_t tree_count, tree_room;
} nq_colour;

static inline size_t nq_matrix_width(const nq_colour *colour)
{
    return nq_round_up(colour->set_count, NQ_TILE);
}
