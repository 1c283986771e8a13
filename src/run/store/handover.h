/* Takes a run over from the job that had it last: waits for a dead job to let go, and refuses a live one's run. */
#pragma once

#include "base/listener.h"
#include "os/locks.h"
#include "run/store/ledger.h"

typedef struct {
    const char *folder;
    int lock_fd;
    bool shared;
    uint32_t parts;  /* the number of the folder's parts, if their jobs may be in the way too; otherwise 0 */
    bool has_shards; /* two jobs at once would spoil them, so a lock that was granted is not enough */
    const nq_listener *listener;
    const atomic_bool *cancel;
} nq_handover;

/* Takes the folder's lock, or finds that there are no locks. Fails with NQ_ERR_INPUT within about two seconds if a
 * live job holds the folder, and after two minutes if a dead one does. */
nq_status nq_handover_folder(const nq_handover *handover, nq_lock_state *state, nq_error *err);

/* Waits as long for the locks that a dead job's workers may still have on the ledger's shards. */
nq_status nq_handover_shards(const nq_ledger *ledger, const nq_listener *listener, const atomic_bool *cancel,
                             nq_error *err);
