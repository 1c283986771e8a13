/* Tells what a crash left in a run with shards from what some mishap did.
 *
 * A job creates a rank's count file before that rank writes a solution, and syncs solutions before their record is
 * written. So all that a crash can leave is a torn last line, and bytes at the end of a shard that have no record yet.
 * Anything else may be a copy that is not yet whole, or a slip that the user can still undo, and going on would bury
 * it. Deleting a record's line or a whole shard is how a user asks for work to be done again, and is not damage.
 *
 * A run without shards is never refused here: a line that does not count only has its units counted again. */
#pragma once

#include "store/ledger.h"

/* Whether all that a dropped line calls for is that its units be counted again. */
bool nq_dropped_is_harmless(const nq_ledger *ledger, const nq_dropped *dropped);

/* Fails with NQ_ERR_CHECK, giving the cause and the way out, unless the run may be resumed. */
nq_status nq_shard_damage_check(const nq_ledger *ledger, const atomic_bool *cancel, nq_error *err);
