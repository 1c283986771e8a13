#include "run/store/handover.h"

#include <math.h>

#include "os/clock.h"
#include "run/store/pulse.h"

static const double LOOK_EVERY_S = 0.05, TELL_AFTER_S = 0.25;
static const double ORPHAN_S = 1.5;   /* ranks outlive a killed mpirun by a second, and their pulse beats on */
static const double QUIET_S = 1.5;    /* shows that a pulse has stopped, even where times are kept in whole seconds */
static const double OLD_PULSE_S = 60; /* needs no watching, if the clocks of host and file server roughly agree */
static const double PATIENCE_S = 120; /* NFS keeps a crashed host's locks for a lease of 90 s */

typedef struct {
    const nq_listener *listener;
    const atomic_bool *cancel;
    double began_s;
    bool told;
} waiting;

/* Sleeps before the next look at what `path` names. */
static nq_status keep_waiting(waiting *w, const char *path, nq_error *err)
{
    double waited_s = nq_now_s() - w->began_s;
    if (waited_s > PATIENCE_S)
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s is in use by another job, which has shown no sign of life for %g s; end that job, or try "
                       "again once the file system has dropped its lock",
                       path, PATIENCE_S);
    if (waited_s > TELL_AFTER_S && !w->told) {
        nq_note(w->listener, "waiting for %s: a job that has died can keep its lock for up to 90 s", path);
        w->told = true;
    }
    nq_sleep(LOOK_EVERY_S);
    return nq_cancelled(w->cancel) ? NQ_STOPPED : NQ_OK;
}

static double latest_beat_s(const nq_handover *h)
{
    double latest_s = nq_pulse_time_s(h->folder);
    for (nq_part part = {1, h->parts}; part.index <= part.count && !nq_cancelled(h->cancel); part.index++)
        latest_s = fmax(latest_s, nq_pulse_time_s(nq_part_path(h->folder, part).text));
    return latest_s;
}

nq_status nq_handover_folder(const nq_handover *h, nq_lock_state *state, nq_error *err)
{
    nq_path lock = nq_lock_path(h->folder);
    waiting w = {h->listener, h->cancel, nq_now_s(), false};
    double last_beat_s = INFINITY, beat_seen_s = w.began_s; /* the first on the file system's clock */
    for (*state = NQ_LOCK_BUSY;;) {
        if (*state == NQ_LOCK_BUSY)
            NQ_TRY(
                nq_lock_take((nq_lock_request){.fd = h->lock_fd, .path = lock.text, .shared = h->shared}, state, err));
        if (*state != NQ_LOCK_BUSY && !h->has_shards)
            return NQ_OK;
        double beat_s = latest_beat_s(h), now_s = nq_now_s();
        if (beat_s > last_beat_s)
            beat_seen_s = now_s;
        last_beat_s = beat_s;
        if (beat_seen_s - w.began_s > ORPHAN_S)
            return nq_fail(err, NQ_ERR_INPUT, "%s is in use by another job%s", h->folder,
                           *state == NQ_LOCK_TAKEN ? ", on a host that this file system's locks do not reach" : "");
        if (*state != NQ_LOCK_BUSY && (nq_unix_time_s() - beat_s > OLD_PULSE_S || now_s - beat_seen_s > QUIET_S))
            return NQ_OK;
        NQ_TRY(keep_waiting(&w, h->folder, err));
    }
}

nq_status nq_handover_shards(const nq_ledger *ledger, const nq_listener *listener, const atomic_bool *cancel,
                             nq_error *err)
{
    waiting w = {listener, cancel, nq_now_s(), false};
    for (size_t i = 0; i < ledger->shard_count;) {
        nq_path path = nq_ledger_shard_path(ledger, ledger->shards[i].folder, ledger->shards[i].rank);
        bool held;
        NQ_TRY(nq_lock_is_held(path.text, &held, err));
        if (held)
            NQ_TRY(keep_waiting(&w, path.text, err));
        i += !held;
    }
    return NQ_OK;
}
