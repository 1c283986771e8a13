/* A panel is one join's worth of a colour: some sets of columns for its lanes, by some for its probes.
 *
 * A colour is two quarter boards, to be joined into the pairs of placements that share no diagonal. The placements of
 * one quarter are the lanes. They are laid out in slices and trees once, for many units. The other quarter's
 * placements are the probes. They come in bands, and each is tested against a whole slice at once.
 *
 * The lanes may come from several quarters, the members of a pool, which then all meet the same probes. The pairs are
 * counted in a matrix. It has a row for each set of the probes, and a column for each member and set of the lanes. */
#pragma once

#include "core/join/band.h"
#include "core/join/tree.h"

enum { NQ_MAX_MEMBERS = 8 };

typedef struct {
    uint32_t set;     /* it may reach one line beyond the board, if it leaves the first line free */
    uint16_t members; /* a bit for each member that has lanes on it */
} nq_lane_columns;

/* Starts zeroed. Once it is laid out, any number of threads may join it. */
typedef struct {
    int members;
    nq_join_kind join;
    nq_centre centre;              /* of its footprints */
    nq_area areas[NQ_MAX_MEMBERS]; /* of each member's lanes */
    const nq_lane_columns *lane_sets;
    const uint16_t *probe_sets;
    size_t lane_set_count, probe_set_count;
    size_t first_cell; /* of its columns in the matrix, which may hold other panels too */

    nq_tree *trees;
    size_t tree_count, tree_room;
    size_t kept_columns; /* that the trees cover. Each join has to lay out the rest for itself */
} nq_panel;

static inline size_t nq_panel_columns(const nq_panel *panel)
{
    return (size_t)panel->members * panel->lane_set_count;
}
