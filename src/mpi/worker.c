#include "mpi/worker.h"

#include "mpi/awake_clock.h"
#include "mpi/engine.h"
#include "mpi/world.h"
#include "os/signals.h"

enum {
    MASTER = 0,
    PINGS_IN_A_SILENCE = 6,
    MASTER_PATIENCE = 2 /* times the job's limit, so that a master who can still speak names the silent host */
};

/* A rank with work in hand need hardly listen. One without should answer fast at first, but not for ever. */
static const double BUSY_PAUSE_S = 0.05, HUNGRY_PAUSE_S = 0.001, IDLE_PAUSE_S = 0.02;

static double idle_pause_s(double quiet_s)
{
    return nq_pause_s(quiet_s / 2, fmin(fmax(HUNGRY_PAUSE_S, quiet_s / 16), IDLE_PAUSE_S));
}

typedef struct {
    nq_engine engine;
    nq_awake_clock clock;
    double heard_s, pinged_s, active_s;
    bool halted, ended;
} worker;

static void halt(worker *w, const nq_halt *why)
{
    if (why->status == NQ_OK || (w->halted && why->status == NQ_STOPPED))
        return;
    w->halted = true;
    nq_send(MASTER, NQ_MESSAGE_HALT, why, sizeof *why);
}

static void send_record(const nq_record *record, void *context)
{
    worker *w = context;
    nq_send(MASTER, NQ_MESSAGE_RECORD, record, sizeof *record);
    w->active_s = nq_awake_s(&w->clock);
}

static void pass_records_on(worker *w)
{
    nq_halt why = {0};
    why.status = nq_engine_drain(&w->engine, send_record, w, &why.error);
    if (why.status == NQ_OK && nq_stop_signal())
        why.status = NQ_STOPPED;
    halt(w, &why);
}

static void obey(worker *w, const nq_message *message)
{
    w->heard_s = nq_awake_s(&w->clock);
    if (message->kind == NQ_MESSAGE_START) {
        nq_halt why = {0};
        why.status = nq_engine_start(&w->engine, message->body.seats, &why.error);
        halt(w, &why);
    } else if (message->kind == NQ_MESSAGE_CHUNK && w->engine.pool) {
        nq_pool_submit(w->engine.pool, &message->body.chunk);
    } else if (message->kind == NQ_MESSAGE_END) {
        nq_engine_stop(&w->engine);
        w->ended = true;
    }
}

static nq_status do_round(const nq_orders *orders, nq_error *err)
{
    double silence_s = orders->silence_s;
    worker w = {0};
    nq_ready ready = nq_engine_prepare(&w.engine, orders);
    nq_send(MASTER, NQ_MESSAGE_READY, &ready, sizeof ready);
    for (;;) {
        for (const nq_message *message; !w.ended && (message = nq_receive());)
            obey(&w, message);
        pass_records_on(&w);
        double now_s = nq_awake_s(&w.clock), quiet_s = now_s - w.active_s;
        if (w.ended || now_s - w.heard_s > MASTER_PATIENCE * silence_s)
            break;
        if (now_s - w.pinged_s > silence_s / PINGS_IN_A_SILENCE) {
            nq_send(MASTER, NQ_MESSAGE_PING, NULL, 0);
            w.pinged_s = now_s;
        }
        bool busy = w.engine.pool && !nq_pool_is_hungry(w.engine.pool);
        nq_engine_wait(&w.engine,
                       busy ? nq_pause_s(fmax(2 * quiet_s, HUNGRY_PAUSE_S), BUSY_PAUSE_S) : idle_pause_s(quiet_s));
    }
    nq_done done = nq_engine_free(&w.engine);
    if (!w.ended) {
        nq_world_break();
        return nq_fail(err, NQ_ERR_SYSTEM, "rank %d on host %s has heard nothing from rank 0 on host %s for %g s",
                       nq_world_rank(), ready.profile.origin.host, orders->master_host, MASTER_PATIENCE * silence_s);
    }
    nq_send(MASTER, NQ_MESSAGE_DONE, &done, sizeof done);
    return NQ_OK;
}

nq_status nq_worker_serve(nq_error *err)
{
    for (double since_s = nq_now_s();;) {
        const nq_message *message = nq_receive();
        if (!message) {
            nq_sleep(idle_pause_s(nq_now_s() - since_s));
        } else if (message->kind == NQ_MESSAGE_ORDERS) {
            nq_orders orders = message->body.orders;
            NQ_TRY(do_round(&orders, err));
            since_s = nq_now_s();
        } else if (message->kind == NQ_MESSAGE_QUIT) {
            return NQ_OK;
        }
    }
}
