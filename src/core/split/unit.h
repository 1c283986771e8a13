/* Counts one unit of the split with symmetry, by going through the patterns of its arc (arc.h).
 *
 * The smaller colour is joined whenever it gets a new shape, and is folded into the weights for each pattern. The
 * larger colour is joined once for all consecutive patterns in which it has the same shape. Every join serves all
 * members of the family at once. */
#pragma once

#include "core/join/join.h"
#include "core/split/tables.h"

/* What a thread counts units with. */
typedef struct {
    nq_joiner joiner;
    nq_quarter many_quarter, few_quarter;     /* apart, so that each keeps the levels that the next unit shares */
    bool wanted_rows[NQ_PANELS][NQ_MAX_SETS]; /* of the larger colour, in its present shape */
} nq_unit_work;

/* Adds the count of the unit that has these varying rows to the total. */
nq_status nq_unit_count(nq_unit_work *work, const nq_keys *keys, const nq_family *family, const nq_tables *tables,
                        unsigned varying, nq_u128 *total, nq_error *err);
