/* The hot loops of the split method, which every kernel compiles from the .inc files of this folder. */
#pragma once

#include "core/join/band.h"
#include "core/join/fold.h"
#include "core/join/tree.h"
#include "core/method.h"

/* The colours for which a kernel's plane join is its fastest (choice.h). */
typedef struct {
    int least_queens;    /* of a probe */
    int most_surplus[4]; /* for probes of that many queens, of one more, and so on. The last holds for all the rest */
} nq_plane_range;

typedef bool (*nq_fill)(const nq_tree *tree, nq_band *band);

typedef struct nq_split_loops {
    /* quarter.inc */
    nq_level_grower grow_level;
    bool (*list_placements)(const nq_quarter *quarter, unsigned columns, uint32_t footprint, uint32_t tag,
                            nq_placements *to);

    /* deal.inc */
    void (*count_diagonals)(const uint32_t *footprints, size_t count, uint32_t on[NQ_FOOTPRINT_BITS]);
    size_t (*select_lanes)(const nq_placements *list, size_t begin, size_t end, uint32_t bit, size_t at, bool tags);
    size_t (*pick_lanes)(const nq_placements *list, size_t begin, size_t end, bool nibbles, uint32_t *picks);
    void (*write_slice)(nq_slice *slice, int n, const uint64_t lanes[NQ_SLICE_LANES]);

    /* dense.inc, planes.inc and sparse.inc. A fill counts the pairs in the band's cells. To weigh is to add up each
     * pair's cell. All are false when out of memory. */
    nq_fill dense_fill, planes_fill, sparse_fill;
    bool (*sparse_weigh)(const nq_tree *tree, nq_band *band, nq_u128 *total);
    nq_plane_range planes_win;

    /* matrix.inc. copy_window says whether any cell is not zero. `parts` is a matrix's low or high parts. */
    bool (*cells_fit)(const uint16_t *cells, size_t count, unsigned largest);
    void (*add_window)(const uint16_t *cells, nq_window window, nq_matrix *matrix);
    bool (*copy_window)(const nq_matrix *matrix, nq_window window, uint16_t *cells);
    nq_u128 (*dot_product)(const uint16_t *cells, nq_window window, const uint16_t *parts);

    /* fold.inc */
    void (*fold_pairs)(const nq_fold *fold, const nq_matrix *pairs, nq_matrix *weights);
} nq_split_loops;

static inline nq_fill nq_fill_of(const nq_split_loops *loops, nq_join_kind join)
{
    return join == NQ_JOIN_DENSE ? loops->dense_fill : join == NQ_JOIN_PLANES ? loops->planes_fill : loops->sparse_fill;
}

static inline const nq_split_loops *nq_split_loops_of(const nq_setup *setup)
{
    return setup->kernel->loops->split;
}
