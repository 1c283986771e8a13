/* Lays a panel's lanes out: lists them (quarter.h), deals them into slices (deal.h), and orders those in trees
 * (tree.h). */
#pragma once

#include "core/join/bins.h"
#include "core/join/panel.h"

/* The dealer takes at most about so many lanes at once, and larger trees go through bins. Bins would tear the nibbles
 * of the dense join apart, so its trees end at their limit, which is therefore higher. A recount uses that join where
 * lanes are most, and keeps to the lower limit. */
enum { NQ_DEAL_LANES = 1 << 18, NQ_DENSE_DEAL_LANES = 1 << 21 };

/* What a thread lays lanes out with. Starts zeroed, but for `deal.setup` and `deal.list`. */
typedef struct {
    nq_deal deal;
    nq_lanes lanes;
    nq_bins bins;
    nq_diagonals diagonals;
} nq_layout;

/* Makes one tree of the columns from `first` on: at least one, and no more than the arena has room for. It lists the
 * lanes with the quarter. False when out of memory. */
bool nq_layout_tree(nq_layout *layout, const nq_panel *panel, size_t first, nq_quarter *quarter, nq_arena *arena,
                    nq_tree *tree);

/* Gives the panel trees until all its columns are in them, or the arena is full. */
bool nq_layout_panel(nq_layout *layout, nq_panel *panel, nq_quarter *quarter, nq_arena *arena);

void nq_layout_free(nq_layout *layout);
void nq_panel_free(nq_panel *panel);
