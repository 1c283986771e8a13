/* A job's access to a run directory. Every change to a run goes through src/store, under these rules:
 *
 * R1. Each count file, shard, log and draw has one writer: the job whose name it bears. So any number of jobs can work
 *     on a run without shards, and need no lock.
 * R2. Nothing is mended or deleted. A line that is torn, damaged or repeated stays, and does not count.
 * R3. Only ENOENT means that a file is absent. Any other error ends the job.
 * R4. A total that fails a check is not written as a result.
 * R5. A finished run gives its total on read-only storage.
 *
 * The shards of a finished run must hold each solution once, so there jobs must not repeat each other's work. A job on
 * the whole of such a run holds the top folder's lock alone. A job on a part shares that lock, and holds the part's
 * alone. The job that finishes a folder cuts off what killed jobs wrote to a shard after its last record. */
#pragma once

#include "base/listener.h"
#include "store/totals.h"

/* Starts zeroed, but for the first four. */
typedef struct {
    const char *directory;
    nq_manifest manifest; /* with the parts and sections that the job keeps to */
    const nq_listener *listener;
    const atomic_bool *cancel;

    int locks[2]; /* descriptors: the top's, then a part's */
    int lock_count;
    bool warned_of_locks, read_only;
} nq_store;

/* Reads the ledger of the store's manifest, which must be freed even on failure. A run that is refused stays as it was.
 * With shards it takes the locks first, and fails with NQ_ERR_INPUT if another job has them. */
nq_status nq_store_open(nq_store *store, nq_ledger *ledger, nq_error *err);

/* The same for one part of an open store, or for what it was opened with: reads it afresh. It frees the ledger first.
 */
nq_status nq_store_read(nq_store *store, const nq_manifest *manifest, nq_ledger *ledger, nq_error *err);

/* Makes the folder of a part, or the top, fit to take files of this format: it writes run.json there and above, or
 * raises its format. Fails with NQ_ERR_INPUT if a job on another problem has come first. */
nq_status nq_store_prepare(const nq_store *store, nq_part part, nq_error *err);

/* Renames the results that stand beside missing units, and those that are wrong, with a warning for each. */
nq_status nq_store_withdraw_results(const nq_store *store, const nq_ledger *ledger, nq_error *err);

/* A shard that has bytes after its last record. */
typedef struct {
    char *path;
    uint64_t size_bytes, recorded_bytes;
} nq_shard_tail;

/* Starts zeroed. */
typedef struct {
    nq_shard_tail *items;
    size_t count, room;
} nq_shard_tails;

/* Notes those that are to be cut once all is counted. False when out of memory. */
bool nq_shard_tails_note(nq_shard_tails *ends, const nq_ledger *ledger);
void nq_shard_tails_free(nq_shard_tails *ends);

/* Cuts them, and says how much. */
nq_status nq_store_cut_shards(const nq_store *store, const nq_shard_tails *ends, nq_error *err);

/* Checks totals that are complete. If they pass and make a result, it sees that result.json gives them. */
nq_status nq_store_publish(const nq_store *store, nq_totals *totals, nq_error *err);

/* For totals that were rejected: withdraws a result.json that gives that very count. */
nq_status nq_store_disown(const nq_store *store, const nq_totals *totals, nq_error *err);

void nq_store_close(nq_store *store);
