/* Hangs slices in a tree, so that those with a diagonal in common share the work of filtering the probes by it. */
#pragma once

#include "core/join/slice.h"

enum { NQ_TREE_COLUMNS = 1 << 16 }; /* at most: a slice has 16 bits for a lane's column */

/* A fork filters the probes for the slices below it; a leaf is one slice. */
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
