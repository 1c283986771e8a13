#include "mpi/master.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "mpi/awake_clock.h"
#include "mpi/engine.h"
#include "mpi/hosts.h"
#include "mpi/world.h"
#include "os/signals.h"
#include "run/work/schedule.h"

static const double TICK_S = 0.1, LISTEN_EVERY_S = 0.002;
enum { MESSAGES_IN_A_ROW = 256 }; /* then the master's own threads get their turn */

typedef struct {
    size_t first_slot;
    double heard_s;
    bool awaited; /* its READY, and later its DONE */
} peer;

typedef struct {
    const nq_round *round;
    int ranks, awaited;
    peer *peers;
    nq_profile *profiles;
    nq_seats *seats;
    nq_engine engine;
    nq_schedule *schedule;

    nq_awake_clock clock;
    double now_s, active_s, ticked_s, cpu_s;
    bool ending, broken;
    nq_halt failure; /* the first failure */
} master;

static void note(master *m, const nq_halt *halt)
{
    if (halt->status == NQ_OK)
        return;
    m->ending = true;
    if (m->failure.status == NQ_OK && halt->status != NQ_STOPPED)
        m->failure = *halt;
}

static void note_from(master *m, int rank, nq_halt halt)
{
    if (halt.status != NQ_OK && m->ranks > 1) {
        nq_error cause = halt.error;
        nq_error_set(&halt.error, 0, "rank %d on host %s: %s", rank, m->profiles[rank].origin.host, cause.message);
    }
    note(m, &halt);
}

/* Gives a thread one more chunk if it should have one. */
static bool feed(master *m, int rank, uint32_t thread)
{
    nq_range units;
    if (m->ending || !nq_schedule_next(m->schedule, m->peers[rank].first_slot + thread, &units))
        return false;
    nq_chunk chunk = {nq_plan_locate(m->round->plan, units.begin), nq_range_size(units), thread};
    if (rank)
        nq_send(rank, NQ_MESSAGE_CHUNK, &chunk, sizeof chunk);
    else
        nq_pool_submit(m->engine.pool, &chunk);
    return true;
}

static void take_record(master *m, int rank, const nq_record *record)
{
    nq_halt halt;
    nq_record dated = *record;
    dated.finished_at_s = nq_unix_time_s();
    double counting_s = fmax(record->seconds - record->tables_s, 0);
    if (m->schedule && record->thread < (uint32_t)m->profiles[rank].threads &&
        nq_schedule_accept(m->schedule, m->peers[rank].first_slot + record->thread, record->units, counting_s))
        halt.status = m->round->accept(m->round->context, &dated, &m->profiles[rank].origin, &halt.error);
    else
        halt.status = nq_fail(&halt.error, NQ_ERR_CHECK, "rank %d reported units that it was not given", rank);
    note(m, &halt);
    while (feed(m, rank, record->thread))
        continue;
    m->active_s = m->now_s;
}

static void take_own_record(const nq_record *record, void *m)
{
    take_record(m, 0, record);
}

static void take_message(master *m, const nq_message *message)
{
    int rank = message->rank;
    m->peers[rank].heard_s = m->now_s;
    switch (message->kind) {
    case NQ_MESSAGE_RECORD:
        take_record(m, rank, &message->body.record);
        return;
    case NQ_MESSAGE_PING:
        nq_send(rank, NQ_MESSAGE_PING, NULL, 0);
        return;
    case NQ_MESSAGE_HALT:
        note_from(m, rank, message->body.halt);
        return;
    case NQ_MESSAGE_READY:
        m->profiles[rank] = message->body.ready.profile;
        note_from(m, rank, message->body.ready.fitness);
        break;
    case NQ_MESSAGE_DONE:
        m->cpu_s += message->body.done.cpu_s;
        break;
    default:
        return;
    }
    m->peers[rank].awaited = false;
    m->awaited--;
}

static void look_for_silence(master *m)
{
    double limit_s = m->round->orders.silence_s;
    for (int rank = 1; rank < m->ranks && !m->broken; rank++) {
        if (m->now_s - m->peers[rank].heard_s < limit_s || (m->awaited && !m->peers[rank].awaited))
            continue;
        const char *host = m->profiles[rank].origin.host;
        m->failure.status = nq_fail(&m->failure.error, NQ_ERR_SYSTEM, "rank %d on host %s has been silent for %g s",
                                    rank, host[0] ? host : "(not yet known)", limit_s);
        m->ending = m->broken = true;
        nq_world_break();
    }
}

static void tick(master *m)
{
    m->ticked_s = m->now_s;
    if (!m->schedule)
        return;
    nq_halt halt;
    halt.status = m->round->tick(m->round->context, nq_schedule_left(m->schedule), m->ending, &halt.error);
    note(m, &halt);
}

static void take_own_records(master *m)
{
    nq_halt halt = {0};
    halt.status = nq_engine_drain(&m->engine, take_own_record, m, &halt.error);
    note_from(m, 0, halt);
}

static bool all_answered(const master *m)
{
    return !m->awaited || m->broken;
}

static bool work_is_over(const master *m)
{
    return m->ending || !nq_schedule_left(m->schedule);
}

static void serve_until(master *m, bool (*finished)(const master *))
{
    const nq_round *round = m->round;
    for (;;) {
        m->now_s = nq_awake_s(&m->clock);
        double time_left_s = round->deadline_s > 0 ? round->deadline_s - nq_now_s() : TICK_S;
        m->ending |= nq_stop_signal() || time_left_s <= 0;
        int messages = 0;
        for (const nq_message *message; messages < MESSAGES_IN_A_ROW && (message = nq_receive()); messages++)
            take_message(m, message);
        take_own_records(m);
        if (m->now_s - m->ticked_s > TICK_S) {
            look_for_silence(m);
            tick(m);
        }
        if (finished(m))
            return;
        double pause_s = m->ranks > 1 ? nq_pause_s(m->now_s - m->active_s, LISTEN_EVERY_S) : TICK_S;
        if (messages < MESSAGES_IN_A_ROW)
            nq_engine_wait(&m->engine, time_left_s > 0 ? fmin(pause_s, time_left_s) : pause_s);
    }
}

/* Sends every worker a message that it has to answer. */
static void ask_all(master *m, nq_message_kind kind, const void *body, size_t bytes)
{
    for (int rank = 1; rank < m->ranks; rank++) {
        nq_send(rank, kind, body, bytes);
        m->peers[rank].awaited = true;
    }
    m->awaited = m->ranks - 1;
    m->active_s = m->now_s;
}

static void call_roll(master *m)
{
    nq_orders orders = m->round->orders;
    nq_copy_name(orders.version, sizeof orders.version, nq_version());
    nq_host_name(orders.master_host);
    ask_all(m, NQ_MESSAGE_ORDERS, &orders, sizeof orders);
    nq_ready own = nq_engine_prepare(&m->engine, &orders);
    m->profiles[0] = own.profile;
    note_from(m, 0, own.fitness);
    serve_until(m, all_answered);
}

static nq_status start(master *m, nq_error *err)
{
    const nq_round *round = m->round;
    NQ_TRY(nq_hosts_arrange(&round->orders, m->profiles, m->ranks, m->seats, err));
    NQ_TRY(round->begin(round->context, m->profiles, m->ranks, err));
    size_t slots = 0;
    for (int rank = 0; rank < m->ranks; rank++) {
        m->peers[rank].first_slot = slots;
        slots += m->profiles[rank].threads;
    }
    m->schedule = nq_schedule_create(round->plan, round->todo, slots);
    if (!m->schedule)
        return nq_fail_memory(err);
    NQ_TRY(nq_engine_start(&m->engine, m->seats[0], err));
    for (int rank = 1; rank < m->ranks; rank++)
        nq_send(rank, NQ_MESSAGE_START, &m->seats[rank], sizeof *m->seats);
    for (int nth = 0; nth < NQ_CHUNKS_OUT; nth++) /* everyone's first chunk before anyone's second */
        for (int rank = 0; rank < m->ranks; rank++)
            for (int thread = 0; thread < m->profiles[rank].threads; thread++)
                feed(m, rank, thread);
    return NQ_OK;
}

static void conduct(master *m)
{
    call_roll(m);
    if (m->failure.status == NQ_OK) {
        nq_halt halt;
        halt.status = start(m, &halt.error);
        note(m, &halt);
        serve_until(m, work_is_over);
    }
    if (!m->broken)
        ask_all(m, NQ_MESSAGE_END, NULL, 0);
    if (m->ending)
        tick(m);
    m->ending = true;
    nq_engine_stop(&m->engine);
    serve_until(m, all_answered);
}

nq_status nq_master_run(const nq_round *round, double *cpu_s, nq_error *err)
{
    master m = {.round = round, .ranks = nq_world_size()};
    m.peers = calloc(m.ranks, sizeof *m.peers);
    m.profiles = calloc(m.ranks, sizeof *m.profiles);
    m.seats = calloc(m.ranks, sizeof *m.seats);
    if (m.peers && m.profiles && m.seats)
        conduct(&m);
    else
        m.failure.status = nq_fail_memory(&m.failure.error);
    *cpu_s = m.cpu_s + nq_engine_free(&m.engine).cpu_s;
    bool complete = m.schedule && !nq_schedule_left(m.schedule);
    nq_schedule_free(m.schedule);
    free(m.peers);
    free(m.profiles);
    free(m.seats);
    if (m.failure.status != NQ_OK)
        return nq_fail(err, m.failure.status, "%s", m.failure.error.message);
    return complete ? NQ_OK : NQ_STOPPED;
}
