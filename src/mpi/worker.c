#include "mpi/worker.h"

#include <string.h>

#include "mpi/rank.h"
#include "mpi/world.h"
#include "os/awake_clock.h"
#include "os/helper.h"
#include "os/process.h"

enum {
    MASTER = 0,
    PINGS_IN_A_SILENCE = 6,
    MASTER_SILENCES = 2 /* times the job's limit, so that a master who can still speak names the silent host */
};

/* A rank with work in hand need hardly listen. One without should answer fast at first, but not for ever. */
static const double BUSY_PAUSE_S = 0.05, WAITING_PAUSE_S = 0.001, IDLE_PAUSE_S = 0.02;

typedef struct {
    double silence_s;
    nq_stop *stop;
    char master_host[NQ_HOST_CHARS];
    nq_awake_clock clock;
    double heard_s, pinged_s, active_s; /* on that clock */
    bool told_of_signal, dismissed;
} worker;

static void reply(void *context, nq_message_kind kind, const void *body, size_t bytes)
{
    worker *w = context;
    nq_send(MASTER, kind, body, bytes);
    w->active_s = nq_awake_s(&w->clock);
}

static void take_message(worker *w, const nq_message *message)
{
    w->heard_s = nq_awake_s(&w->clock);
    if (message->kind == NQ_MESSAGE_PING)
        memcpy(w->master_host, message->body.host, sizeof w->master_host);
    else if (message->kind == NQ_MESSAGE_QUIT)
        w->dismissed = true;
    else
        nq_rank_handle(message->kind, &message->body);
}

/* How long the master may be silent in a job that has to stop. It needs longer to answer very many ranks. */
static double stopping_timeout_s(void)
{
    return 2 + nq_world_size() / 10000.0;
}

static nq_status keep_in_touch(worker *w, const char *host, nq_error *err)
{
    if (w->stop->urgent && !w->told_of_signal) {
        nq_send(MASTER, NQ_MESSAGE_SIGNALLED, &(bool){w->stop->planned}, sizeof(bool));
        w->told_of_signal = true;
    }
    double now_s = nq_awake_s(&w->clock), silent_s = now_s - w->heard_s;
    double limit_s = w->stop->requested ? fmin(stopping_timeout_s(), w->silence_s) : w->silence_s;
    if (now_s - w->pinged_s > limit_s / PINGS_IN_A_SILENCE) {
        nq_send(MASTER, NQ_MESSAGE_PING, NULL, 0);
        w->pinged_s = now_s;
    }
    bool stopped = nq_stop_gives_up(w->stop, nq_now_s() - silent_s, stopping_timeout_s());
    if (!stopped && silent_s <= MASTER_SILENCES * w->silence_s)
        return NQ_OK;
    return nq_fail(err, stopped ? NQ_STOPPED : NQ_ERR_SYSTEM,
                   "rank %d on host %s has heard nothing from rank 0 on host %s for %g s", nq_world_rank(), host,
                   w->master_host, stopped ? floor(silent_s) : MASTER_SILENCES * w->silence_s);
}

static double pause_s(worker *w)
{
    double quiet_s = nq_awake_s(&w->clock) - w->active_s;
    if (nq_rank_is_busy())
        return nq_pause_s(fmax(2 * quiet_s, WAITING_PAUSE_S), BUSY_PAUSE_S);
    return nq_pause_s(quiet_s / 2, fmin(fmax(WAITING_PAUSE_S, quiet_s / 16), IDLE_PAUSE_S));
}

static nq_status serve(worker *w, nq_error *err)
{
    char host[NQ_HOST_CHARS];
    nq_host_name(host, sizeof host);
    for (;; nq_sleep_until_woken(pause_s(w))) {
        for (const nq_message *message; !w->dismissed && (message = nq_receive());)
            take_message(w, message);
        if (w->dismissed)
            return NQ_OK;
        nq_rank_poll(reply, w);
        NQ_TRY(keep_in_touch(w, host, err));
    }
}

nq_status nq_worker_serve(double silence_s, nq_stop *stop, nq_error *err)
{
    /* The first ping goes at once, as its answer names the master's host. */
    worker w = {.silence_s = silence_s, .stop = stop, .master_host = "(not yet known)", .pinged_s = -INFINITY};
    nq_status status = serve(&w, err);
    if (status != NQ_OK) {
        nq_world_break();
        return status;
    }
    nq_send(MASTER, NQ_MESSAGE_BYE, NULL, 0);
    nq_rank_await_cleanup(stop);
    return NQ_OK;
}
