/* A job's hold on a run directory. Every change to a run goes through src/run/store, under these rules:
 *
 * R1. Only ENOENT means that a file is absent. Any other error ends the job before it has changed anything.
 * R2. A repair removes only what a crash can leave, and says how much. Other damage is refused (damage.h).
 * R3. A total that fails a check is not written as a result.
 * R4. A finished run gives its total on read-only storage.
 *
 * A job on a whole run holds the top folder's lock alone. A job on a part shares the top's lock and holds the part's
 * alone. So whoever holds the top's alone may touch every part. */
#pragma once

#include "base/listener.h"
#include "run/store/pulse.h"
#include "run/store/totals.h"

typedef struct {
    int fd;
    nq_pulse *pulse; /* NULL for a lock that is shared */
} nq_held_lock;

/* Starts zeroed, but for the first five. */
typedef struct {
    const char *directory;
    nq_manifest manifest; /* its part is what the job works on */
    const nq_draw *draw;  /* of an audit, for a folder that has none yet */
    const nq_listener *listener;
    const atomic_bool *cancel;

    nq_held_lock locks[2]; /* the top's, then a part's */
    int lock_count;
    bool accepted; /* the run is not going to be refused, so it may be changed */
    bool warned_of_locks;
    bool was_begun; /* the folder that was locked last had a run.json already */
    bool read_only;
    nq_error why_read_only;
} nq_store;

/* Takes the locks and reads the ledger, which must be freed even on failure. A directory that is new gets its
 * run.json; one that is refused stays as it was. One that another job holds is refused as handover.h says. */
nq_status nq_store_open(nq_store *store, nq_ledger *ledger, nq_error *err);

/* Repairs the run (repair.h). On read-only storage it does nothing, and fails if the run is unfinished. */
nq_status nq_store_repair(nq_store *store, const nq_ledger *ledger, nq_error *err);

/* For a job on all parts of a repaired run: leaves the last part, locks this one and reads its ledger. */
nq_status nq_store_enter_part(nq_store *store, nq_part part, nq_ledger *ledger, nq_error *err);

/* Checks the totals of a finished folder. If they pass, it sees that result.json gives them. */
nq_status nq_store_publish(const nq_store *store, nq_totals *totals, nq_error *err);

/* For totals that were rejected: withdraws a result.json that gives that very count. */
nq_status nq_store_disown(const nq_store *store, const nq_totals *totals, nq_error *err);

void nq_store_close(nq_store *store);
