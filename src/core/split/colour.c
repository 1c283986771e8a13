#include "core/split/colour.h"

#include <stdlib.h>
#include <string.h>

#include "core/kernels/kernel.h"
#include "core/split/deal.h"
#include "core/split/tree.h"

/* Appends the lanes of one column of the matrix. A dense side fills the last nibble with empty lanes, which have the
 * code 0 and go with any diagonals. */
static bool list_column(const nq_side *side, const nq_kernel *kernel, size_t column, nq_placements *lanes)
{
    uint32_t tag = (uint32_t)column << 16;
    if (!kernel->list_placements(&side->quarter, side->sets[column], NQ_UNDEALT, tag, lanes))
        return false;
    while (!side->sparse && lanes->size % NQ_NIBBLE)
        if (!nq_placements_add_blank(lanes, NQ_UNDEALT | NQ_KEY_MASK, tag))
            return false;
    return true;
}

static bool add_tree(nq_side *side, const nq_kernel *kernel, nq_placements *lanes)
{
    size_t old_room = side->tree_room, count = (lanes->size + NQ_SLICE_LANES - 1) / NQ_SLICE_LANES;
    if (!NQ_RESERVE(side->trees, side->tree_room, side->tree_count + 1))
        return false;
    memset(side->trees + old_room, 0, (side->tree_room - old_room) * sizeof *side->trees);
    nq_tree *tree = &side->trees[side->tree_count++];
    double busy[NQ_KEY_DIAGONALS];
    nq_node *leaves = malloc(count * sizeof *leaves);
    bool done = leaves && nq_buffer_reserve(&tree->slices, count * nq_slice_bytes(side->quarter.n)) &&
                nq_deal(side, kernel, lanes, tree->slices.data, leaves, busy) &&
                nq_tree_grow(tree, leaves, count, busy);
    free(leaves);
    return done;
}

bool nq_side_lay_out(nq_side *side, const nq_setup *setup, nq_placements *scratch)
{
    size_t most = setup->longest_list ? setup->longest_list : NQ_TREE_LANES;
    side->tree_count = 0;
    for (size_t column = 0; column < side->set_count && !nq_cancelled(setup->cancel);) {
        for (scratch->size = 0; column < side->set_count && scratch->size < most; column++)
            if (!list_column(side, setup->kernel, column, scratch))
                return false;
        if (scratch->size && !add_tree(side, setup->kernel, scratch))
            return false;
    }
    return true;
}

void nq_side_free(nq_side *side)
{
    nq_quarter_free(&side->quarter);
    for (size_t i = 0; i < side->tree_room; i++) {
        free(side->trees[i].nodes);
        nq_buffer_free(&side->trees[i].slices);
    }
    free(side->trees);
    *side = (nq_side){0};
}
