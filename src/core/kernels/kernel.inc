/* The one text of every kernel. The includer supplies the vector operations, KERNEL_SYMBOL and KERNEL_NAME. */
#include "core/prefix/search.inc"

#include "core/kernels/transpose.inc"
#include "core/split/deal.inc"
#include "core/split/quarter.inc"
#include "core/split/slice.inc"
#include "core/split/tree.inc"

#include "core/split/dense.inc"
#include "core/split/matrix.inc"
#include "core/split/sparse.inc"

const nq_kernel KERNEL_SYMBOL = {.name = KERNEL_NAME,
                                 .search_count = search_count,
                                 .search_trace = search_trace,
                                 .grow_level = grow_level,
                                 .list_placements = list_placements,
                                 .count_diagonals = count_diagonals,
                                 .select_lanes = select_lanes,
                                 .dense_fill = dense_fill,
                                 .sparse_fill = sparse_fill,
                                 .sparse_weigh = sparse_weigh,
                                 .make_weights = make_weights,
                                 .dot_product = dot_product};
