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
    const nq_task *task;
    int ranks, awaited;
    peer *peers;
    nq_profile *profiles;
    nq_seats *seats;
    nq_engine engine;
    nq_schedule *schedule;

    nq_watch watch;
    double now_s, active_s, ticked_s, cpu_s;
    bool ending, broken;
    nq_halt outcome; /* the first failure */
} master;

static void note(master *m, const nq_halt *halt)
{
    if (halt->status == NQ_OK)
        return;
    m->ending = true;
    if (m->outcome.status == NQ_OK && halt->status != NQ_STOPPED)
        m->outcome = *halt;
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
    nq_chunk chunk = {nq_plan_locate(m->task->plan, units.begin), nq_range_size(units), thread};
    if (rank)
        nq_send(rank, NQ_TAG_CHUNK, &chunk, sizeof chunk);
    else
        nq_pool_submit(m->engine.pool, &chunk);
    return true;
}

static void take_report(master *m, int rank, const nq_report *report)
{
    nq_halt halt;
    nq_record record = {report->result, m->profiles[rank].origin, report->thread, 0, nq_unix_time_s()};
    double counting_s = fmax(report->result.seconds - report->tables_s, 0);
    if (m->schedule && report->thread < (uint32_t)m->profiles[rank].threads &&
        nq_schedule_accept(m->schedule, m->peers[rank].first_slot + report->thread, report->result.units, counting_s))
        halt.status = m->task->accept(m->task->context, &record, &halt.error);
    else
        halt.status = nq_fail(&halt.error, NQ_ERR_CHECK, "rank %d reported units that it was not given", rank);
    note(m, &halt);
    while (feed(m, rank, report->thread))
        continue;
    m->active_s = m->now_s;
}

static void take_own_report(const nq_report *report, void *m)
{
    take_report(m, 0, report);
}

static void take_message(master *m, const nq_message *message)
{
    int rank = message->rank;
    m->peers[rank].heard_s = m->now_s;
    switch (message->tag) {
    case NQ_TAG_REPORT:
        take_report(m, rank, &message->body.report);
        return;
    case NQ_TAG_PING:
        nq_send(rank, NQ_TAG_PING, NULL, 0);
        return;
    case NQ_TAG_HALT:
        note_from(m, rank, message->body.halt);
        return;
    case NQ_TAG_READY:
        m->profiles[rank] = message->body.ready.profile;
        note_from(m, rank, message->body.ready.fitness);
        break;
    case NQ_TAG_DONE:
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
    double limit_s = m->task->job.silence_s;
    for (int rank = 1; rank < m->ranks && !m->broken; rank++) {
        if (m->now_s - m->peers[rank].heard_s < limit_s || (m->awaited && !m->peers[rank].awaited))
            continue;
        const char *host = m->profiles[rank].origin.host;
        m->outcome.status = nq_fail(&m->outcome.error, NQ_ERR_SYSTEM, "rank %d on host %s has been silent for %g s",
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
    halt.status = m->task->tick(m->task->context, nq_schedule_left(m->schedule), m->ending, &halt.error);
    note(m, &halt);
}

static void take_own_reports(master *m)
{
    nq_halt halt = {0};
    halt.status = nq_engine_drain(&m->engine, take_own_report, m, &halt.error);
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
    const nq_task *task = m->task;
    for (;;) {
        m->now_s = nq_watch_read(&m->watch);
        double time_left_s = task->deadline_s > 0 ? task->deadline_s - nq_now_s() : TICK_S;
        m->ending |= nq_stop_signal() || time_left_s <= 0;
        int messages = 0;
        for (const nq_message *message; messages < MESSAGES_IN_A_ROW && (message = nq_receive()); messages++)
            take_message(m, message);
        take_own_reports(m);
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
static void ask_all(master *m, nq_tag tag, const void *body, size_t bytes)
{
    for (int rank = 1; rank < m->ranks; rank++) {
        nq_send(rank, tag, body, bytes);
        m->peers[rank].awaited = true;
    }
    m->awaited = m->ranks - 1;
    m->active_s = m->now_s;
}

static void call_roll(master *m)
{
    nq_job job = m->task->job;
    nq_copy_name(job.version, sizeof job.version, nq_version());
    nq_host_name(job.master_host);
    ask_all(m, NQ_TAG_JOB, &job, sizeof job);
    nq_ready own = nq_engine_prepare(&m->engine, &job);
    m->profiles[0] = own.profile;
    note_from(m, 0, own.fitness);
    serve_until(m, all_answered);
}

static nq_status start(master *m, nq_error *err)
{
    const nq_task *task = m->task;
    NQ_TRY(nq_hosts_arrange(&task->job, m->profiles, m->ranks, m->seats, err));
    NQ_TRY(task->begin(task->context, m->profiles, m->ranks, err));
    size_t slots = 0;
    for (int rank = 0; rank < m->ranks; rank++) {
        m->peers[rank].first_slot = slots;
        slots += m->profiles[rank].threads;
    }
    m->schedule = nq_schedule_create(task->plan, task->todo, slots);
    if (!m->schedule)
        return nq_fail_memory(err);
    NQ_TRY(nq_engine_start(&m->engine, m->seats[0], err));
    for (int rank = 1; rank < m->ranks; rank++)
        nq_send(rank, NQ_TAG_START, &m->seats[rank], sizeof *m->seats);
    for (int round = 0; round < NQ_CHUNKS_OUT; round++) /* everyone's first chunk before anyone's second */
        for (int rank = 0; rank < m->ranks; rank++)
            for (int thread = 0; thread < m->profiles[rank].threads; thread++)
                feed(m, rank, thread);
    return NQ_OK;
}

static void conduct(master *m)
{
    call_roll(m);
    if (m->outcome.status == NQ_OK) {
        nq_halt halt;
        halt.status = start(m, &halt.error);
        note(m, &halt);
        serve_until(m, work_is_over);
    }
    if (!m->broken)
        ask_all(m, NQ_TAG_END, NULL, 0);
    if (m->ending)
        tick(m);
    m->ending = true;
    nq_engine_stop(&m->engine);
    serve_until(m, all_answered);
}

nq_status nq_master_run(const nq_task *task, double *cpu_s, nq_error *err)
{
    master m = {.task = task, .ranks = nq_world_size()};
    m.peers = calloc(m.ranks, sizeof *m.peers);
    m.profiles = calloc(m.ranks, sizeof *m.profiles);
    m.seats = calloc(m.ranks, sizeof *m.seats);
    if (m.peers && m.profiles && m.seats)
        conduct(&m);
    else
        m.outcome.status = nq_fail_memory(&m.outcome.error);
    *cpu_s = m.cpu_s + nq_engine_free(&m.engine).cpu_s;
    bool complete = m.schedule && !nq_schedule_left(m.schedule);
    nq_schedule_free(m.schedule);
    free(m.peers);
    free(m.profiles);
    free(m.seats);
    if (m.outcome.status != NQ_OK)
        return nq_fail(err, m.outcome.status, "%s", m.outcome.error.message);
    return complete ? NQ_OK : NQ_STOPPED;
}
