/* What each family of the split costs, known before anything is counted. The seconds are those of the reference core,
 * on which layer_costs.inc was measured; a forecast scales them to another CPU.
 *
 * Each layer's time was measured as a whole. It is shared out among the layer's families by the sizes of their joins.
 * Nothing here changes a count, so costs may change from one release to the next. */
#pragma once

#include "core/method.h"
#include "core/split/families.h"

/* Gives the plan its cost_before and cost_margin. A board below N = 16 gets none, as it is over in a moment. */
nq_status nq_split_costs(nq_plan *plan, const nq_families *families, nq_error *err);
