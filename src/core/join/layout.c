#include "core/join/layout.h"

#include <stdlib.h>
#include <string.h>

#include "core/join/deal.h"
#include "core/join/tuning.h"

bool nq_join_is_sparse(bool sparse_is_faster, const nq_setup *setup)
{
    nq_join forced = nq_split_tuning_of(setup).join;
    return forced ? forced == NQ_JOIN_SPARSE : sparse_is_faster != setup->recount;
}

/* Appends the lanes of one column of the matrix. For the dense join it fills the last nibble with empty lanes, which
 * have the code 0 and go with any diagonals. */
static bool list_column(const nq_colour *colour, const nq_split_loops *loops, size_t column, nq_placements *lanes)
{
    uint32_t tag = (uint32_t)column << 16;
    if (!loops->list_placements(&colour->quarter, colour->sets[column], NQ_UNDEALT, tag, lanes))
        return false;
    while (!colour->sparse && lanes->size % NQ_NIBBLE)
        if (!nq_placements_add_blank(lanes, NQ_UNDEALT | NQ_FOOTPRINT_MASK, tag))
            return false;
    return true;
}

static bool add_tree(nq_colour *colour, const nq_split_loops *loops, nq_placements *lanes)
{
    size_t old_room = colour->tree_room, count = (lanes->size + NQ_SLICE_LANES - 1) / NQ_SLICE_LANES;
    if (!NQ_RESERVE(colour->trees, colour->tree_room, colour->tree_count + 1))
        return false;
    memset(colour->trees + old_room, 0, (colour->tree_room - old_room) * sizeof *colour->trees);
    nq_tree *tree = &colour->trees[colour->tree_count++];
    double busy[NQ_FOOTPRINT_BITS];
    nq_node *leaves = malloc(count * sizeof *leaves);
    bool done = leaves && nq_buffer_reserve(&tree->slices, count * nq_slice_bytes(colour->quarter.n)) &&
                nq_deal(colour, loops, lanes, tree->slices.data, leaves, busy) &&
                nq_tree_grow(tree, leaves, count, busy);
    free(leaves);
    return done;
}

bool nq_colour_lay_out(nq_colour *colour, const nq_setup *setup, nq_placements *scratch)
{
    size_t most = nq_split_tuning_of(setup).longest_list;
    most = most ? most : NQ_TREE_LANES;
    colour->tree_count = 0;
    for (size_t column = 0; column < colour->set_count;) {
        for (scratch->size = 0; column < colour->set_count && scratch->size < most; column++)
            if (!list_column(colour, nq_split_loops_of(setup), column, scratch))
                return false;
        if (scratch->size && !add_tree(colour, nq_split_loops_of(setup), scratch))
            return false;
    }
    return true;
}

void nq_colour_free(nq_colour *colour)
{
    nq_quarter_free(&colour->quarter);
    for (size_t i = 0; i < colour->tree_room; i++) {
        free(colour->trees[i].nodes);
        nq_buffer_free(&colour->trees[i].slices);
    }
    free(colour->trees);
    *colour = (nq_colour){0};
}
