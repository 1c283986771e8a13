/* A kernel is the hot loops of both methods, compiled for one instruction set. kernel.inc is their one text. */
#pragma once

#include "core/prefix/search.h"
#include "core/split/colour.h"

struct nq_kernel {
    const char *name;

    /* prefix/search.inc */
    uint64_t (*search_count)(nq_search *search);
    bool (*search_trace)(nq_search *search);

    /* split/quarter.inc */
    bool (*grow_level)(nq_quarter *quarter, int level);
    bool (*list_placements)(const nq_quarter *quarter, unsigned columns, uint32_t footprint, uint32_t tag,
                            nq_placements *to);

    /* split/deal.inc */
    void (*count_diagonals)(const uint32_t *footprints, size_t count, uint32_t on[NQ_FOOTPRINT_BITS]);
    size_t (*select_lanes)(const nq_placements *list, size_t begin, size_t end, uint32_t diagonal);

    /* split/dense.inc and split/sparse.inc */
    bool (*dense_fill)(const nq_colour *colour, nq_band *band, nq_matrix cells);
    bool (*sparse_fill)(const nq_colour *colour, nq_band *band, nq_matrix cells);
    bool (*sparse_weigh)(const nq_colour *colour, nq_band *band, nq_matrix weights, nq_u128 *total);

    /* split/matrix.inc */
    bool (*make_weights)(nq_matrix cells, const nq_factors *factors, size_t first, size_t rows, nq_matrix weights);
    bool (*dot_product)(nq_matrix cells, nq_matrix weights, size_t rows, nq_u128 *total);
};

extern const nq_kernel nq_kernel_portable, nq_kernel_neon, nq_kernel_avx2, nq_kernel_avx512bw, nq_kernel_avx512;

/* Row m lists the members of the bit set m, then zeros. Kernels without a compress instruction permute by it. */
extern uint32_t nq_pack_order[256][8];
