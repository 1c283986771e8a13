/* Hangs slices in a tree, so that those with a diagonal in common share the work of filtering the probes by it. */
#pragma once

#include "core/split/colour.h"

/* Reorders the leaves. `busy` is the share of the probes on each diagonal. False when out of memory. */
bool nq_tree_grow(nq_tree *tree, nq_node *leaves, size_t count, const double busy[NQ_FOOTPRINT_BITS]);
