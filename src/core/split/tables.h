/* What the units of a stretch share: which column sets matter, their weights, and the lanes of both colours.
 *
 * The larger colour, `many`, has its lanes in even columns and its probes in odd ones. The smaller, `few`, has it the
 * other way round, so the columns of each one's matrix are the rows of the other's. Shifting a unit's rows changes
 * nothing for `many`, but gives `few` other rows: it is laid out for each shift. */
#pragma once

#include "core/join/layout.h"

/* Starts zeroed. */
typedef struct {
    int n;
    const nq_stretch *stretch;     /* NULL until built */
    uint16_t varying[NQ_MAX_SETS]; /* the rows of each unit */

    nq_colour many, few[NQ_MAX_N];
    int few_built;
    uint16_t many_sets[NQ_MAX_SETS], many_probe_sets[NQ_MAX_SETS];
    uint16_t few_sets[NQ_MAX_SETS], few_probe_sets[NQ_MAX_SETS];

    nq_factors factors;
    int row_spread[NQ_MAX_SETS]; /* for each row of many's matrix, the widest column pattern that it is part of */
    int widest_row_spread;       /* or -1 if no unit of the stretch has a solution */
} nq_tables;

/* Both are false when out of memory, and then nothing is built. */
bool nq_tables_build(nq_tables *tables, int n, const nq_stretch *stretch, const nq_setup *setup,
                     nq_placements *scratch);
/* Lays `few` out for a unit's shifts, as far as no earlier unit has. */
bool nq_tables_add_shifts(nq_tables *tables, int shifts, int step, const nq_setup *setup, nq_placements *scratch);
void nq_tables_free(nq_tables *tables);
