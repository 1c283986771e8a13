/* Gives all column patterns of one shape a single cell, so that a colour is joined once for each shape.
 *
 * Moving a colour's columns sideways, or mirroring them, changes none of its pairs. So each pattern is brought into a
 * standard form. It is mirrored if that makes the shape of its probes' set a smaller number (a "lesser shape"). Then it
 * is moved left, two columns at a time, until one of its two sets holds line 0. With L for a column of the lanes and P
 * for one of the probes, on a board of 9:
 *
 *   . . . P L P . . L     has the cell of     . P L P . . L . .
 *
 * In a matrix of all probes' sets by all lanes' sets, the standard forms fill only an L-shaped area: the rows that hold
 * line 0, and the columns that do. That is cut into two rectangles, the panels, in one of two ways. NQ_CUT_LANES has
 * each lane in one panel only, and takes a third less memory. NQ_CUT_PROBES has each probe in one panel only.
 *
 *   cut      panel   its probes' sets                its lanes' sets
 *   lanes    0       the lesser shapes, at line 0    those that leave line 0 free
 *            1       the lesser shapes, anywhere     those that hold line 0
 *   probes   0       the lesser shapes, at line 0    all
 *            1       the lesser shapes, further on   those that hold line 0
 *
 * Mirroring an even board would put the lanes in columns of the other parity. So there the mirror image is also moved
 * by one column, and panel 0 has lanes in one line more than the board has.
 *
 * The rows of each panel are sorted so that the fold (join/fold.h) can move them by vectors. The sets that lie the same
 * way round and the same number of lines along make a row range. Each range lists its shapes in the same order,
 * narrowest first, and the further along it lies, the fewer of them still fit on the board. */
#pragma once

#include "core/join/fold.h"
#include "core/join/panel.h"

enum { NQ_PANELS = 2 };

typedef enum { NQ_CUT_LANES, NQ_CUT_PROBES } nq_cut;

/* A colour's sets of columns of one parity, by their indices in the fold. */
typedef struct {
    int parity;
    const uint16_t *sets;
    size_t count;
} nq_column_sets;

typedef struct {
    nq_lane_columns *lane_sets;
    size_t lane_set_count, lane_set_room;
    uint16_t probe_sets[NQ_MAX_SETS];
    size_t probe_set_count;
    size_t first_cell;
} nq_panel_sets;

/* Starts zeroed. */
typedef struct {
    nq_cut cut;      /* the caller sets it */
    int lane_parity; /* of the columns in which the panels' lanes stand */
    nq_panel_sets panels[NQ_PANELS];
    size_t cells; /* of the matrix, which has one panel after the other */
    nq_cell_map map;
} nq_shapes;

/* With each set of the probes, all its shifts and its mirror image must be there. `members_of` has, for each set of the
 * lanes, the members that need it. False when out of memory. */
bool nq_shapes_build(nq_shapes *shapes, int n, int members, nq_column_sets lanes, const uint16_t *members_of,
                     nq_column_sets probes);
void nq_shapes_free(nq_shapes *shapes);

/* Gives a panel of the joins these sets. */
void nq_shapes_describe(const nq_shapes *shapes, int index, nq_panel *panel);
