/* Decides whether a run with shards is safe to resume: what a crash left behind is, and any other damage is not.
 *
 * A job creates a rank's count file before that rank writes a solution, and syncs solutions before it writes their
 * record. So a crash can leave only a torn last line, and bytes at the end of a shard that have no record yet. Other
 * damage may be a copy that is still under way, or a mistake that the user can undo, and resuming would make it
 * permanent. Deleting a record's line or a whole shard is no damage: that is how a user asks for work to be done
 * again.
 *
 * A run without shards is never refused here. A bad line only has its units counted again. */
#pragma once

#include "store/ledger.h"

/* Whether all that a dropped line calls for is that its units be counted again. */
bool nq_dropped_is_harmless(const nq_ledger *ledger, const nq_dropped *dropped);

/* Fails with NQ_ERR_CHECK, giving the cause and the way out, unless the run may be resumed. */
nq_status nq_shard_damage_check(const nq_ledger *ledger, const atomic_bool *cancel, nq_error *err);
