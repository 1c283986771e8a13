/* Chooses which of three joins counts a colour. All test probes against slices in the same way. They differ in how the
 * hits get to their cells:
 *
 *   dense    dense.inc    counts the hits of four lanes that share a column by population count. The dealer must keep
 *                         those four together, so slices have few diagonals in common, and many probes reach them
 *   planes   planes.inc   adds up all the hits of a row for each lane first. That takes a fixed time for each row of
 *                         each slice, however few hits it has
 *   sparse   sparse.inc   picks out each hit, for a few nanoseconds
 *
 * Two numbers decide. The more queens a probe has, the more probes there are to a row. And the larger the colour's
 * surplus, which is how many more queens it has than the other colour, the fewer hits there are. The plane join is
 * taken where both are in the kernel's PLANES_WIN (kernels/ops_*.h). Otherwise it is the dense join up to a surplus of
 * about four, and the sparse join from there on. At N = 28 that is the plane join for 14 and 16 queens, and the sparse
 * one from 18.
 *
 * To tune this, or anything else in a join, race whole units with `tests/bench/benchmark.sh sampled`. `estimate` is no
 * judge, as it joins only one band of each unit. */
#pragma once

#include "core/join/panel.h"
#include "core/method.h"

/* What the choice goes by. */
typedef struct {
    int probe_queens; /* of each probe of the colour */
    int surplus;      /* its queens, less those of the other colour */
    bool sparse_beats_dense;
} nq_colour_size;

/* Sets the panel's join, and the size of its footprints. */
void nq_choose_join(nq_panel *panel, int n, nq_colour_size colour, const nq_setup *setup);

/* The CPU time of a recount divided by that of the count, roughly. A recount has to use a slower join. */
double nq_join_recount_ratio(int n);
