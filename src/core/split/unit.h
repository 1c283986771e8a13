/* Counts one unit, by walking its arc (arc.h).
 *
 * The turns at which the larger colour has one shape all add to the same weights, so that colour is joined once for
 * them. The smaller colour is joined at each turn that gives it a new shape. Every join serves all members at once. */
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
