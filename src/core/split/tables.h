/* The tables that all units of a family share: which sets of columns have a weight, their cells, and the lanes of both
 * colours. X and Y are the even and the odd columns of the larger colour, `many` (join/fold.h).
 *
 * Along an arc (arc.h) the fixed rows move down. That changes nothing for `many`, but leaves other rows to the smaller
 * colour, `few`. So `many` has one pair of panels, and `few` a pair for each line that the fixed rows can move. */
#pragma once

#include "core/join/layout.h"
#include "core/split/families.h"
#include "core/split/shapes.h"

/* The sets X, or the sets Y, that have a weight for some member. */
typedef struct {
    size_t count;
    uint16_t sets[NQ_MAX_SETS], complements[NQ_MAX_SETS];
    uint8_t set_weights[NQ_MAX_MEMBERS]
                       [NQ_MAX_SETS + 1]; /* for the fold: the weight that the member's key gives the set */
} nq_weighted_sets;

enum { NQ_MAX_TABLE_PANELS = NQ_PANELS * (NQ_MAX_LINES + 2) };

/* Starts zeroed. Read-only once its panels are laid out. */
typedef struct {
    uint16_t varying[NQ_MAX_SETS]; /* the rows of each unit */
    nq_weighted_sets columns[2];   /* X and Y */
    nq_shapes many, few;
    int row_spread[NQ_PANELS][NQ_MAX_SETS]; /* for each row of many's, the widest column pattern that it is part of */
    int panel_count;                        /* 0 if no unit has a solution */
    nq_panel panels[NQ_MAX_TABLE_PANELS];
} nq_tables;

/* For a larger colour of so many queens. */
bool nq_sparse_is_faster(int n, int queens);

/* Makes all but the panels' trees. False when out of memory. */
bool nq_tables_describe(nq_tables *tables, const nq_keys *keys, const nq_family *family, const nq_setup *setup);
void nq_tables_free(nq_tables *tables);

static inline const nq_panel *nq_many_panels(const nq_tables *tables)
{
    return tables->panels;
}

static inline const nq_panel *nq_few_panels(const nq_tables *tables, int lines)
{
    return tables->panels + (size_t)NQ_PANELS * (1 + lines);
}
