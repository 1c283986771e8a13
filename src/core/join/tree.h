/* Orders slices in a tree by the diagonals that their lanes have in common. A probe that uses such a diagonal cannot
 * have a hit in the slice. Each fork drops those probes once, for all the slices below it.
 *
 * Suppose that all lanes of the slices A and B use the diagonals p and q, all of C use p, and all of D use r. Of five
 * probes, number 1 uses p, 2 uses q, 3 uses r, 4 uses q and r, and 5 uses none of them:
 *
 *   node                       end   probes that get here
 *    0   fork {p}               5    2 3 4 5
 *    1   +-- fork {p, q}        4    3 5
 *    2   |   +-- slice A             3 5
 *    3   |   +-- slice B             3 5
 *    4   +-- slice C                 2 3 4 5
 *    5   fork {r}               7    1 2 5
 *    6   +-- slice D                 1 2 5
 *
 * That leaves 11 tests of a probe against a slice, out of 20. The nodes lie in one array in this order, and tree.inc
 * walks it. If no probe passes a fork, the walk goes on at the fork's `end`. */
#pragma once

#include "core/join/slice.h"

enum { NQ_TREE_COLUMNS = 1 << 16 }; /* at most: a slice has 16 bits for a lane's column */

/* A fork, or a leaf with one slice. */
typedef struct {
    const nq_slice *slice; /* NULL in a fork */
    uint32_t footprint;    /* the diagonals that every lane below uses */
    uint32_t end;          /* the nodes below a fork follow it, up to this one */
} nq_node;

typedef struct {
    size_t first_column, columns; /* of the matrix. Its slices count from the first */
    nq_node *nodes;
    size_t node_count, node_room;
} nq_tree;

/* Reorders the leaves. `busy` is in proportion to the probes on each diagonal. False when out of memory. */
bool nq_tree_grow(nq_tree *tree, nq_node *leaves, size_t count, const double busy[NQ_FOOTPRINT_BITS]);
