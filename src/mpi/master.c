#include "mpi/master.h"

#include <stdlib.h>

#include "base/text.h"
#include "mpi/hosts.h"
#include "mpi/rank.h"
#include "mpi/world.h"
#include "os/awake_clock.h"
#include "os/process.h"
#include "schedule/portions.h"

static const double TICK_S = 0.05, LISTEN_EVERY_S = 0.002, STOPPING_TIMEOUT_S = 0.5;
enum { MESSAGES_IN_A_ROW = 256 }; /* then the master's own engine gets its turn */

typedef struct {
    size_t first_slot;
    double heard_s;
    bool awaited; /* its answer to what all were last asked */
    bool lost;    /* it has been given up */
} peer;

typedef struct {
    const nq_round *round; /* NULL while the workers are dismissed */
    nq_patience patience;
    int ranks, awaited;
    nq_message_kind awaited_kind;
    peer *peers;
    nq_rank_info *infos;
    nq_resources *resources;
    nq_schedule *schedule; /* from START on, a round has either this */
    nq_portions *portions; /* or this */

    nq_awake_clock clock;
    double now_s, active_s, ticked_s; /* on that clock */
    double cpu_s;
    bool overtaken; /* other jobs have counted all of the round's units */
    bool ending;
    nq_halt failure; /* the first */
} master;

static void note(master *m, const nq_halt *halt)
{
    if (halt->status == NQ_OK)
        return;
    m->ending = true;
    if (m->failure.status == NQ_OK && halt->status != NQ_STOPPED)
        m->failure = *halt;
}

static const char *host_of(const master *m, int rank)
{
    return m->infos[rank].origin.host[0] ? m->infos[rank].origin.host : "(not yet known)";
}

static void note_from(master *m, int rank, nq_halt halt)
{
    if (halt.status != NQ_OK && m->ranks > 1) {
        nq_error cause = halt.error;
        nq_error_set(&halt.error, 0, "rank %d on host %s: %s", rank, host_of(m, rank), cause.message);
    }
    note(m, &halt);
}

static void tell(int rank, nq_message_kind kind, const void *body, size_t bytes)
{
    if (rank)
        nq_send(rank, kind, body, bytes);
    else
        nq_rank_obey(kind, body);
}

static bool has_started(const master *m)
{
    return m->schedule || m->portions;
}

static uint64_t units_left(const master *m)
{
    return m->overtaken ? 0 : m->portions ? nq_portions_left(m->portions) : nq_schedule_left(m->schedule);
}

/* Portions and a fixed schedule go their own way, until other jobs have counted everything. */
static bool shares_schedule(const master *m)
{
    return m->round->hear && m->schedule && !nq_scheduling_is_fixed(m->round->scheduling);
}

static nq_status exchange_news(master *m, nq_error *err)
{
    const nq_round *round = m->round;
    const nq_news *news = round->hear && !m->ending ? round->hear(round->context) : NULL;
    if (!shares_schedule(m)) {
        size_t held = 0;
        while (news && held < round->todo->count && nq_ranges_hold(&news->done, round->todo->items[held]))
            held++;
        m->overtaken |= news && held == round->todo->count;
        return NQ_OK;
    }
    nq_ranges claims = nq_schedule_take_claims(m->schedule);
    if (claims.count)
        round->announce(round->context, &claims);
    nq_ranges_free(&claims);
    return !news || nq_schedule_learn(m->schedule, news) ? NQ_OK : nq_fail_memory(err);
}

/* Gives a thread one more chunk if it should have one. */
static bool feed(master *m, int rank, uint32_t thread)
{
    size_t slot = m->peers[rank].first_slot + thread;
    nq_range units;
    nq_portion portion = {0};
    if (m->ending || !(m->portions ? nq_portions_next(m->portions, slot, &units.begin, &portion)
                                   : nq_schedule_next(m->schedule, slot, &units)))
        return false;
    nq_chunk chunk = {nq_plan_locate(m->round->plan, units.begin), m->portions ? 1 : nq_range_size(units), thread};
    chunk.start.portion = portion;
    m->ending = m->patience.stop->requested; /* then the plan may have given up looking for that unit */
    if (!m->ending)
        tell(rank, NQ_MESSAGE_CHUNK, &chunk, sizeof chunk);
    return !m->ending;
}

/* False unless the record is of work that its thread was given. `whole` receives a record of the units that it
 * completes: the same one, unless it is of a portion. */
static bool check_off(master *m, int rank, const nq_record *record, nq_record *whole)
{
    if (!has_started(m) || record->thread >= (uint32_t)m->infos[rank].threads)
        return false;
    size_t slot = m->peers[rank].first_slot + record->thread;
    *whole = *record;
    return m->portions
               ? nq_portions_accept(m->portions, slot, record, whole)
               : nq_schedule_accept(m->schedule, slot, record->units, fmax(record->seconds - record->tables_s, 0));
}

static nq_status pass_on_record(master *m, int rank, const nq_record *record, nq_error *err)
{
    const nq_round *round = m->round;
    nq_record whole;
    if (!check_off(m, rank, record, &whole))
        return nq_fail(err, NQ_ERR_CHECK, "rank %d sent a record of units that it was not given", rank);
    if (round->note_busy)
        round->note_busy(round->context, rank, record);
    return nq_range_size(whole.units) ? round->accept(round->context, &whole, &m->infos[rank].origin, err) : NQ_OK;
}

static void take_record(master *m, int rank, nq_record record)
{
    nq_halt halt;
    record.finished_at_s = nq_unix_time_s();
    halt.status = pass_on_record(m, rank, &record, &halt.error);
    note(m, &halt);
    while (feed(m, rank, record.thread))
        continue;
}

/* Deals with a message that may come at any time. False if it is no such message. */
static bool take_aside(nq_stop *stop, const nq_message *message)
{
    if (message->kind == NQ_MESSAGE_PING) {
        char host[NQ_HOST_CHARS] = "";
        nq_host_name(host, sizeof host);
        nq_send(message->rank, NQ_MESSAGE_PING, host, sizeof host);
    } else if (message->kind == NQ_MESSAGE_HALT && message->body.halt.status == NQ_STOPPED) {
        if (message->body.halt.planned)
            stop->planned = true;
        nq_stop_request(stop, NQ_BY_OTHER_RANK);
    } else {
        return false;
    }
    return true;
}

void nq_master_attend(nq_stop *stop)
{
    const nq_message *message;
    for (int i = 0; i < nq_world_size() && (message = nq_receive()); i++)
        take_aside(stop, message);
}

static void stop_awaiting(master *m, int rank)
{
    m->awaited -= m->peers[rank].awaited;
    m->peers[rank].awaited = false;
}

static void take_answer(master *m, int rank, nq_message_kind kind, const void *body)
{
    if (kind == NQ_MESSAGE_RECORD) {
        take_record(m, rank, *(const nq_record *)body);
    } else if (kind == NQ_MESSAGE_HALT) {
        note_from(m, rank, *(const nq_halt *)body);
    } else if (kind == NQ_MESSAGE_READY) {
        m->infos[rank] = ((const nq_ready *)body)->info;
        note_from(m, rank, ((const nq_ready *)body)->fitness);
    } else if (kind == NQ_MESSAGE_DONE) {
        m->cpu_s += ((const nq_done *)body)->cpu_s;
    }
    if (kind == m->awaited_kind)
        stop_awaiting(m, rank);
    m->active_s = m->now_s;
    if (m->round)
        nq_stop_note_progress(m->patience.stop, 0);
}

static void take_own_answer(void *m, nq_message_kind kind, const void *body, size_t bytes)
{
    (void)bytes;
    take_answer(m, 0, kind, body);
}

static void take_message(master *m, const nq_message *message)
{
    m->peers[message->rank].heard_s = m->now_s;
    if (message->kind == NQ_MESSAGE_PING && !m->round)
        return; /* after QUIT, nobody would receive the answer */
    if (!take_aside(m->patience.stop, message))
        take_answer(m, message->rank, message->kind, &message->body);
}

static void lose(master *m, int rank)
{
    m->peers[rank].lost = m->ending = true;
    stop_awaiting(m, rank);
    nq_world_break();
}

static void look_for_silence(master *m)
{
    for (int rank = 1; rank < m->ranks; rank++) {
        const peer *p = &m->peers[rank];
        if (p->lost || m->now_s - p->heard_s < m->patience.silence_s || (!m->round && !p->awaited))
            continue;
        nq_halt halt;
        halt.status = nq_fail(&halt.error, NQ_ERR_SYSTEM, "rank %d on host %s has been silent for %g s", rank,
                              host_of(m, rank), m->patience.silence_s);
        note(m, &halt);
        lose(m, rank);
    }
}

/* In a job that has to stop, the ranks that are still awaited are left behind once no more answers come. One that is
 * not yet READY is first told to end, like the others. */
static void leave_stragglers(master *m)
{
    if (m->awaited_kind == NQ_MESSAGE_READY)
        return;
    if (!m->awaited || !nq_stop_gives_up(m->patience.stop, nq_now_s() - (m->now_s - m->active_s), STOPPING_TIMEOUT_S))
        return;
    int stragglers = m->awaited, first = 0;
    for (int rank = m->ranks; rank--;)
        if (m->peers[rank].awaited) {
            lose(m, rank);
            first = rank;
        }
    nq_warn(m->patience.listener,
            "not waiting for %d rank%s that did not stop in time, the first being rank %d on host %s", stragglers,
            nq_plural(stragglers), first, host_of(m, first));
    if (m->round)
        nq_stop_note_progress(m->patience.stop, 0);
}

static void tick(master *m)
{
    m->ticked_s = m->now_s;
    if (!has_started(m))
        return;
    nq_halt halt;
    halt.status = exchange_news(m, &halt.error);
    note(m, &halt);
    halt.status = m->round->tick(m->round->context, units_left(m), m->ending, &halt.error);
    note(m, &halt);
}

static void advance_own_engine(master *m)
{
    nq_halt halt;
    if (m->peers[0].lost || (halt.status = nq_rank_advance(take_own_answer, m, &halt.error)) == NQ_OK)
        return;
    note_from(m, 0, halt);
    lose(m, 0);
}

static bool all_answered(const master *m)
{
    return !m->awaited;
}

static bool all_ready_or_ending(const master *m)
{
    return m->ending || !m->awaited;
}

static bool work_is_over(const master *m)
{
    return m->ending || !units_left(m);
}

static void serve_until(master *m, bool (*finished)(const master *))
{
    for (;;) {
        m->now_s = nq_awake_s(&m->clock);
        int messages = 0;
        for (const nq_message *message; messages < MESSAGES_IN_A_ROW && (message = nq_receive()); messages++)
            take_message(m, message);
        advance_own_engine(m);
        m->ending |= m->patience.stop->requested;
        if (m->now_s - m->ticked_s > TICK_S) {
            look_for_silence(m);
            leave_stragglers(m);
            tick(m);
        }
        if (finished(m))
            return;
        if (messages < MESSAGES_IN_A_ROW)
            nq_rank_wait(m->ranks > 1 ? nq_pause_s(m->now_s - m->active_s, LISTEN_EVERY_S) : TICK_S);
    }
}

/* Sends the ranks from `first` on a message that they have to answer. */
static void ask_all(master *m, int first, nq_message_kind kind, const void *body, size_t bytes, nq_message_kind answer)
{
    m->awaited = 0;
    m->awaited_kind = answer;
    for (int rank = first; rank < m->ranks; rank++)
        if (!m->peers[rank].lost) {
            tell(rank, kind, body, bytes);
            m->peers[rank].awaited = true;
            m->awaited++;
        }
    m->active_s = nq_awake_s(&m->clock);
}

static void form_teams(master *m, nq_needs needs)
{
    for (int rank = 0; rank < m->ranks; rank++)
        for (int thread = 1, threads = m->infos[rank].threads; thread < threads; thread++)
            if (nq_team_of(needs, threads, thread) == nq_team_of(needs, threads, thread - 1))
                nq_schedule_add_to_team(m->schedule, m->peers[rank].first_slot + thread);
}

static nq_status start(master *m, nq_error *err)
{
    const nq_round *round = m->round;
    nq_needs needs = nq_needs_of(&round->spec.problem);
    NQ_TRY(nq_hosts_arrange(&round->spec, needs, m->infos, m->ranks, m->resources, err));
    nq_hosts_warn_of_shortage(needs, m->infos, m->resources, m->ranks, m->patience.listener);
    if (round->warn_of_crowding && *round->warn_of_crowding)
        *round->warn_of_crowding = !nq_hosts_warn_of_crowding(m->infos, m->ranks, m->patience.listener);
    NQ_TRY(round->begin(round->context, m->infos, m->ranks, err));
    size_t slots = 0;
    for (int rank = 0; rank < m->ranks; rank++) {
        m->peers[rank].first_slot = slots;
        slots += m->infos[rank].threads;
    }
    bool fixed = nq_scheduling_is_fixed(round->scheduling);
    uint32_t per_unit = fixed ? 1 : nq_plan_portions(round->plan, round->todo->units, slots);
    if (per_unit > 1)
        m->portions = nq_portions_create(round->todo, per_unit, slots);
    else
        m->schedule = nq_schedule_create(round->plan, round->todo, slots);
    if (!has_started(m))
        return nq_fail_memory(err);
    if (fixed)
        nq_schedule_fix(m->schedule, round->scheduling);
    else if (m->schedule)
        form_teams(m, needs);
    if (shares_schedule(m))
        nq_schedule_share(m->schedule, round->seed);
    NQ_TRY(exchange_news(m, err));
    for (int rank = 0; rank < m->ranks; rank++)
        tell(rank, NQ_MESSAGE_START, &m->resources[rank], sizeof *m->resources);
    for (int nth = 0; nth < NQ_CHUNKS_OUT; nth++) /* everyone's first chunk before anyone's second */
        for (int rank = 0; rank < m->ranks; rank++)
            for (int thread = 0; thread < m->infos[rank].threads; thread++)
                feed(m, rank, thread);
    return NQ_OK;
}

static void conduct(master *m)
{
    nq_round_spec spec = m->round->spec;
    nq_copy_name(spec.version, sizeof spec.version, nq_version());
    ask_all(m, 0, NQ_MESSAGE_BEGIN, &spec, sizeof spec, NQ_MESSAGE_READY);
    serve_until(m, all_ready_or_ending);
    if (!m->ending) {
        nq_halt halt;
        halt.status = start(m, &halt.error);
        note(m, &halt);
        serve_until(m, work_is_over);
    }
    ask_all(m, 0, NQ_MESSAGE_END, NULL, 0, NQ_MESSAGE_DONE);
    if (m->ending)
        tick(m);
    m->ending = true;
    serve_until(m, all_answered);
    tick(m);
    nq_rank_settle(m->patience.stop);
}

static bool master_create(master *m, const nq_round *round, const nq_patience *patience)
{
    *m = (master){.round = round, .patience = *patience, .ranks = nq_world_size()};
    m->peers = calloc(m->ranks, sizeof *m->peers);
    m->infos = calloc(m->ranks, sizeof *m->infos);
    m->resources = calloc(m->ranks, sizeof *m->resources);
    if (m->peers && m->infos && m->resources)
        return true;
    m->failure.status = nq_fail_memory(&m->failure.error);
    nq_world_break();
    return false;
}

static void master_free(master *m)
{
    nq_schedule_free(m->schedule);
    nq_portions_free(m->portions);
    free(m->peers);
    free(m->infos);
    free(m->resources);
}

nq_status nq_master_conduct(const nq_round *round, double *cpu_s, nq_error *err)
{
    master m;
    if (master_create(&m, round, &round->patience) && !round->patience.stop->requested)
        conduct(&m);
    *cpu_s = m.cpu_s;
    bool complete = has_started(&m) && !units_left(&m);
    master_free(&m);
    if (m.failure.status != NQ_OK)
        return nq_fail(err, m.failure.status, "%s", m.failure.error.message);
    return complete ? NQ_OK : NQ_STOPPED;
}

void nq_master_dismiss(const nq_patience *patience)
{
    master m;
    if (master_create(&m, NULL, patience) && !nq_world_is_broken()) {
        ask_all(&m, 1, NQ_MESSAGE_QUIT, NULL, 0, NQ_MESSAGE_BYE);
        serve_until(&m, all_answered);
    }
    if (m.failure.status != NQ_OK)
        nq_warn(patience->listener, "%s", m.failure.error.message);
    master_free(&m);
}
