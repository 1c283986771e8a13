/* The source of every kernel. A kernel's .c file defines the vector operations of its instruction set (vectors.h) and
 * KERNEL_SYMBOL, and then includes this. */
#include "core/join/loops.h"
#include "core/prefix/search.h"

#include "core/prefix/replay.inc"
#include "core/prefix/search.inc"

#include "core/join/deal.inc"
#include "core/join/quarter.inc"
#include "core/join/slice.inc"
#include "core/join/tree.inc"
#include "core/kernels/transpose.inc"

#include "core/join/dense.inc"
#include "core/join/matrix.inc"
#include "core/join/plane_tile.inc"
#include "core/join/sparse.inc"

#include "core/join/fold.inc"
#include "core/join/planes.inc"

static const nq_search_loops search_loops = {.count = search_count, .trace = search_trace, .replay = search_replay};

static const nq_split_loops split_loops = {.grow_level = grow_level,
                                           .list_placements = list_placements,
                                           .count_diagonals = count_diagonals,
                                           .select_lanes = select_lanes,
                                           .pick_lanes = pick_lanes,
                                           .write_slice = write_slice,
                                           .dense_fill = dense_fill,
                                           .planes_fill = planes_fill,
                                           .sparse_fill = sparse_fill,
                                           .sparse_weigh = sparse_weigh,
                                           .planes_win = {PLANES_WIN},
                                           .cells_fit = cells_fit,
                                           .add_window = add_window,
                                           .copy_window = copy_window,
                                           .dot_product = dot_product,
                                           .fold_pairs = fold_pairs};

const nq_loops KERNEL_SYMBOL = {&search_loops, &split_loops};
