#include "core/join/tree.h"

/* The diagonal, not yet filtered, that spares these leaves the most probes; 0 if they have none. */
static uint32_t choose_fork(const nq_node *leaves, size_t count, uint32_t filtered, const double *busy)
{
    size_t on[NQ_FOOTPRINT_BITS] = {0};
    for (size_t i = 0; i < count; i++)
        for (uint32_t rest = leaves[i].footprint & ~filtered; rest; rest &= rest - 1)
            on[nq_lowest(rest)]++;
    uint32_t best = 0;
    double best_gain = 0;
    for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++) {
        double gain = (double)on[diagonal] * busy[diagonal];
        if (gain > best_gain) {
            best_gain = gain;
            best = 1U << diagonal;
        }
    }
    return best;
}

/* Moves the leaves that use the diagonal to the front, as a fork's. Returns how many they are. */
static size_t partition(nq_node *leaves, size_t count, uint32_t diagonal, nq_node *fork)
{
    size_t moved = 0;
    *fork = (nq_node){.footprint = NQ_FOOTPRINT_MASK};
    for (size_t i = 0; i < count; i++)
        if (leaves[i].footprint & diagonal) {
            nq_node leaf = leaves[i];
            leaves[i] = leaves[moved];
            leaves[moved++] = leaf;
            fork->footprint &= leaf.footprint;
        }
    return moved;
}

static bool add_node(nq_tree *tree, nq_node node)
{
    if (!NQ_RESERVE(tree->nodes, tree->node_room, tree->node_count + 1))
        return false;
    tree->nodes[tree->node_count++] = node;
    return true;
}

static bool grow(nq_tree *tree, nq_node *leaves, size_t count, uint32_t filtered, const double *busy)
{
    for (uint32_t diagonal; (diagonal = choose_fork(leaves, count, filtered, busy));) {
        nq_node fork;
        size_t id = tree->node_count, below = partition(leaves, count, diagonal, &fork);
        if (!add_node(tree, fork) || !grow(tree, leaves, below, fork.footprint, busy))
            return false;
        tree->nodes[id].end = (uint32_t)tree->node_count;
        leaves += below;
        count -= below;
    }
    for (size_t i = 0; i < count; i++)
        if (!add_node(tree, leaves[i]))
            return false;
    return true;
}

bool nq_tree_grow(nq_tree *tree, nq_node *leaves, size_t count, const double busy[NQ_FOOTPRINT_BITS])
{
    tree->node_count = 0;
    return grow(tree, leaves, count, 0, busy);
}
