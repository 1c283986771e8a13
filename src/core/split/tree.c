/* The sparse layout: lanes hang in a tree that forks on busy diagonals.
 *
 * A probe with a queen on a fork's diagonal skips the branch whose lanes all have one there too. Each fork spares
 * about a fifth of the pairs below it. */
#include <stdlib.h>
#include <string.h>

#include "core/split/slice.h"

typedef struct {
    nq_tree *tree;
    nq_placements *lanes;
    nq_diagonals diagonals;
    int n;
    double busy[32]; /* the share of all lanes on each diagonal, which stands in for the probes' share */
} builder;

static nq_node make_leaf(builder *b, size_t begin, size_t end)
{
    nq_tree *tree = b->tree;
    uint16_t *columns = (uint16_t *)tree->columns.data + tree->leaf_count * NQ_SLICE_LANES;
    uint64_t lanes[NQ_SLICE_LANES];
    uint32_t common = ~0U;
    for (size_t i = begin; i < end; i++) {
        lanes[i - begin] = nq_diagonals_of(&b->diagonals, b->lanes, i);
        columns[i - begin] = (uint16_t)(b->lanes->tag[i] >> 16);
        common &= b->lanes->key[i];
    }
    for (size_t lane = end - begin; lane < NQ_SLICE_LANES; lane++)
        lanes[lane] = NQ_EMPTY_LANE;
    nq_slice_write((nq_block *)tree->slices.data + tree->leaf_count * nq_slice_blocks(b->n), b->n, lanes);
    return (nq_node){.leaf = true, .key = common, .with = (int32_t)tree->leaf_count++, .without = -1};
}

/* The diagonal that spares the most pairs, among those not yet filtered, and how many lanes its branch takes.
 * A branch takes whole slices unless it takes everything, so only one leaf of a tree is not full. */
static uint32_t choose_fork(const builder *b, size_t begin, size_t end, uint32_t filtered, size_t *taken)
{
    size_t count = end - begin, on[32];
    nq_count_key_bits(b->lanes->key + begin, count, on);
    uint32_t best = 0;
    double best_gain = 0;
    *taken = count > NQ_SLICE_LANES ? NQ_SLICE_LANES : 0;
    for (int bit = 0; bit < 32; bit++) {
        size_t lanes = on[bit] == count ? count : on[bit] - on[bit] % NQ_SLICE_LANES;
        double gain = filtered >> bit & 1 ? 0 : (double)lanes * b->busy[bit];
        if (gain > best_gain) {
            best_gain = gain;
            best = 1U << bit;
            *taken = lanes;
        }
    }
    return best;
}

static void swap_items(uint32_t *items, size_t i, size_t j)
{
    uint32_t item = items[i];
    items[i] = items[j];
    items[j] = item;
}

/* Moves the lanes that use the diagonal to the front. */
static void partition(nq_placements *lanes, size_t begin, size_t end, uint32_t diagonal)
{
    for (size_t i = begin, front = begin; i < end; i++) {
        bool uses = lanes->key[i] & diagonal;
        swap_items(lanes->key, i, front);
        swap_items(lanes->code, i, front);
        swap_items(lanes->tag, i, front);
        front += uses;
    }
}

/* Adds the nodes for these lanes, root first. It recurses only into a fork's `with` branch, one diagonal deeper. */
static bool grow(builder *b, size_t begin, size_t end, uint32_t filtered)
{
    nq_tree *tree = b->tree;
    for (size_t taken; begin < end; begin += taken) {
        size_t id = tree->node_count++;
        if (!NQ_RESERVE(tree->nodes, tree->node_room, tree->node_count))
            return false;
        uint32_t diagonal = choose_fork(b, begin, end, filtered, &taken);
        if (!taken) {
            tree->nodes[id] = make_leaf(b, begin, end);
            break;
        }
        if (diagonal && taken < end - begin)
            partition(b->lanes, begin, end, diagonal);
        if (!grow(b, begin, begin + taken, filtered | diagonal))
            return false;
        int32_t rest = begin + taken < end ? (int32_t)tree->node_count : -1;
        tree->nodes[id] = (nq_node){.key = diagonal, .with = (int32_t)id + 1, .without = rest};
    }
    return true;
}

static bool add_tree(nq_side *side, builder *b)
{
    size_t old_room = side->tree_room, count = b->lanes->size, leaves = count / NQ_SLICE_LANES + 1, on[32];
    if (!NQ_RESERVE(side->trees, side->tree_room, side->tree_count + 1))
        return false;
    memset(side->trees + old_room, 0, (side->tree_room - old_room) * sizeof *side->trees);
    nq_tree *tree = b->tree = &side->trees[side->tree_count++];
    tree->node_count = tree->leaf_count = 0;
    if (!nq_buffer_reserve(&tree->slices, leaves * nq_slice_blocks(b->n) * sizeof(nq_block)) ||
        !nq_buffer_reserve(&tree->columns, leaves * NQ_SLICE_LANES * sizeof(uint16_t)))
        return false;
    nq_count_key_bits(b->lanes->key, count, on);
    for (int bit = 0; bit < 32; bit++)
        b->busy[bit] = (double)on[bit] / (double)count;
    return grow(b, 0, count, 0);
}

bool nq_lay_out_trees(nq_side *side, const nq_setup *setup, nq_placements *scratch)
{
    builder *b = malloc(sizeof *b);
    if (!b)
        return false;
    b->lanes = scratch;
    b->n = side->quarter.n;
    nq_diagonals_prepare(&b->diagonals, &side->quarter);
    side->tree_count = 0;
    bool fine = true;
    for (size_t column = 0; fine && column < side->set_count && !nq_cancelled(setup->cancel);) {
        for (scratch->size = 0; fine && column < side->set_count && scratch->size < NQ_TREE_LANES; column++)
            fine = nq_list_column(side, setup->kernel, column, scratch);
        fine = fine && (!scratch->size || add_tree(side, b));
    }
    free(b);
    return fine;
}
