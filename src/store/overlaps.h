/* Chooses the records that count, where several jobs have counted the same units.
 *
 * Say that one job has recorded the units 0..9 and 10..19, and another 5..14 and 15..29. No count can be cut in two, so
 * the best that can be had is 0..9 with 15..29, and 10..14 must be counted again. This finds the set without overlaps
 * that covers the most units, which is weighted interval scheduling.
 *
 * Lines that overlap also check each other. If a third job records 10..14 and a fourth 0..4, then 0..9 with 10..14 and
 * 0..4 with 5..14 are the same units, and must have the same sum. */
#pragma once

#include "store/ledger.h"

/* Takes a ledger that has all valid lines among its records, in any order, and makes L1 and L2 hold. A line that is
 * there twice is taken once. Fails with NQ_ERR_CHECK on lines that contradict each other. */
nq_status nq_overlaps_resolve(nq_ledger *ledger, const atomic_bool *cancel, nq_error *err);
