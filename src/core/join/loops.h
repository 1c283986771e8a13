/* The hot loops of the split method, which every kernel compiles from the .inc files of this folder. */
#pragma once

#include "core/join/band.h"
#include "core/join/colour.h"
#include "core/method.h"

typedef struct nq_split_loops {
    /* quarter.inc */
    nq_level_grower grow_level;
    bool (*list_placements)(const nq_quarter *quarter, unsigned columns, uint32_t footprint, uint32_t tag,
                            nq_placements *to);

    /* deal.inc */
    void (*count_diagonals)(const uint32_t *footprints, size_t count, uint32_t on[NQ_FOOTPRINT_BITS]);
    size_t (*select_lanes)(const nq_placements *list, size_t begin, size_t end, uint32_t diagonal);

    /* dense.inc and sparse.inc */
    bool (*dense_fill)(const nq_colour *colour, nq_band *band, nq_matrix cells);
    bool (*sparse_fill)(const nq_colour *colour, nq_band *band, nq_matrix cells);
    bool (*sparse_weigh)(const nq_colour *colour, nq_band *band, nq_matrix weights, nq_u128 *total);

    /* matrix.inc */
    bool (*make_weights)(nq_matrix cells, const nq_factors *factors, size_t first, size_t rows, nq_matrix weights);
    bool (*dot_product)(nq_matrix cells, nq_matrix weights, size_t rows, nq_u128 *total);
} nq_split_loops;

static inline const nq_split_loops *nq_split_loops_of(const nq_setup *setup)
{
    return setup->kernel->loops->split;
}
