/* A panel is what one join covers: some sets of columns for the lanes, by some for the probes. It owns the trees of
 * those lanes.
 *
 * Its hits are counted in a matrix (matrix.h), with a row for each set of the probes and a column for each set of the
 * lanes. The lanes may come from several sets of rows, the members of a family (split/families.h), which then all meet
 * the same probes. Each member has columns of its own:
 *
 *                     member 0            member 1
 *   lanes' set        0   1   2           0   1   2
 *   matrix column     0   1   2           3   4   5 */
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
