#include "mpi/master.h"

#include <stdlib.h>

#include "base/text.h"
#include "core/plan.h"
#include "mpi/hosts.h"
#include "mpi/rank.h"
#include "mpi/world.h"
#include "os/awake_clock.h"
#include "os/helper.h"
#include "os/process.h"

static const double TICK_S = 0.05, LISTEN_EVERY_S = 0.002, STOPPING_TIMEOUT_S = 0.5;
enum { MESSAGES_IN_A_ROW = 256 }; /* then rank 0's own threads get their turn */

typedef struct {
    size_t first_thread; /* in the queue's numbering */
    double heard_s;
    bool awaited; /* its reply to what all were last asked */
    bool lost;    /* it has been given up */
} peer;

typedef struct {
    nq_master_config config;
    const nq_round *round; /* NULL while the workers are dismissed */
    nq_queue *queue;       /* NULL until START */

    int ranks, awaited;
    nq_message_kind awaited_kind;
    peer *peers; /* these three have an entry for each rank */
    nq_rank_info *infos;
    nq_resources *resources;

    nq_awake_clock clock;
    double now_s, replied_s, ticked_s; /* on that clock */
    double cpu_s;
    bool ending;        /* no more chunks go out */
    nq_failure failure; /* the first */
} master;

/* Any failure ends the round. */
static void note_failure(master *m, nq_status status, const nq_error *error)
{
    m->ending |= status != NQ_OK;
    if (status != NQ_OK && status != NQ_STOPPED && m->failure.status == NQ_OK)
        m->failure = (nq_failure){status, *error};
}

static const char *host_of(const master *m, int rank)
{
    return m->infos[rank].origin.host[0] ? m->infos[rank].origin.host : "(not yet known)";
}

static void note_failure_of(master *m, int rank, const nq_failure *failure)
{
    nq_error named = failure->error;
    if (failure->status != NQ_OK && m->ranks > 1)
        nq_error_set(&named, 0, "rank %d on host %s: %s", rank, host_of(m, rank), failure->error.message);
    note_failure(m, failure->status, &named);
}

static void tell(int rank, nq_message_kind kind, const void *body, size_t bytes)
{
    if (rank)
        nq_send(rank, kind, body, bytes);
    else
        nq_rank_handle(kind, body);
}

/* Sends the ranks from `first` on a message that they have to reply to. */
static void ask_all(master *m, int first, nq_message_kind kind, const void *body, size_t bytes, nq_message_kind reply)
{
    m->awaited = 0;
    m->awaited_kind = reply;
    for (int rank = first; rank < m->ranks; rank++)
        if (!m->peers[rank].lost) {
            tell(rank, kind, body, bytes);
            m->peers[rank].awaited = true;
            m->awaited++;
        }
    m->replied_s = nq_awake_s(&m->clock);
}

static void stop_awaiting(master *m, int rank)
{
    m->awaited -= m->peers[rank].awaited;
    m->peers[rank].awaited = false;
}

/* Gives a thread one more chunk if it should have one. */
static bool send_chunk(master *m, int rank, uint32_t thread)
{
    nq_range units;
    nq_portion portion;
    if (m->ending || !nq_queue_next(m->queue, m->peers[rank].first_thread + thread, &units, &portion))
        return false;
    nq_chunk chunk = {nq_plan_locate(m->round->queue.plan, units.begin), nq_range_size(units), thread};
    chunk.start.portion = portion;
    m->ending = m->config.stop->requested; /* then the plan may have given up looking for that unit */
    if (!m->ending)
        tell(rank, NQ_MESSAGE_CHUNK, &chunk, sizeof chunk);
    return !m->ending;
}

static nq_status take_record(master *m, int rank, nq_record record, nq_error *err)
{
    nq_record whole;
    record.finished_at_s = nq_unix_time_s();
    if (!m->queue || record.thread >= (uint32_t)m->infos[rank].threads ||
        !nq_queue_check_off(m->queue, m->peers[rank].first_thread + record.thread, &record, &whole))
        return nq_fail(err, NQ_ERR_CHECK, "rank %d sent a record of units that it was not given", rank);
    NQ_TRY(m->round->on_record(m->round->context, &m->infos[rank].origin, &record, &whole, err));
    while (send_chunk(m, rank, record.thread))
        continue;
    return NQ_OK;
}

static void take_reply(master *m, int rank, nq_message_kind kind, const void *body)
{
    nq_error error;
    if (kind == NQ_MESSAGE_RECORD) {
        note_failure(m, take_record(m, rank, *(const nq_record *)body, &error), &error);
    } else if (kind == NQ_MESSAGE_FAILED) {
        note_failure_of(m, rank, body);
    } else if (kind == NQ_MESSAGE_READY) {
        m->infos[rank] = ((const nq_ready *)body)->info;
        note_failure_of(m, rank, &((const nq_ready *)body)->failure);
    } else if (kind == NQ_MESSAGE_DONE) {
        m->cpu_s += ((const nq_done *)body)->cpu_s;
    }
    if (kind == m->awaited_kind)
        stop_awaiting(m, rank);
    m->replied_s = m->now_s;
    if (m->round)
        nq_stop_note_progress(m->config.stop, 0);
}

static void take_own_reply(void *m, nq_message_kind kind, const void *body, size_t bytes)
{
    (void)bytes;
    take_reply(m, 0, kind, body);
}

/* Deals with PING and SIGNALLED, which may come at any time. False for any other message. */
static bool take_notice(nq_stop *stop, const nq_message *message)
{
    if (message->kind == NQ_MESSAGE_PING) {
        char host[NQ_HOST_CHARS] = "";
        nq_host_name(host, sizeof host);
        nq_send(message->rank, NQ_MESSAGE_PING, host, sizeof host);
    } else if (message->kind == NQ_MESSAGE_SIGNALLED) {
        if (message->body.planned)
            stop->planned = true;
        nq_stop_request(stop, NQ_BY_OTHER_RANK);
    }
    return message->kind == NQ_MESSAGE_PING || message->kind == NQ_MESSAGE_SIGNALLED;
}

void nq_master_answer_workers(void *stop)
{
    const nq_message *message;
    for (int i = 0; i < nq_world_size() && (message = nq_receive()); i++)
        take_notice(stop, message);
}

static void take_message(master *m, const nq_message *message)
{
    m->peers[message->rank].heard_s = m->now_s;
    if (message->kind == NQ_MESSAGE_PING && !m->round)
        return; /* after QUIT, nobody would receive the answer */
    if (!take_notice(m->config.stop, message))
        take_reply(m, message->rank, message->kind, &message->body);
}

static void give_up(master *m, int rank)
{
    m->peers[rank].lost = m->ending = true;
    stop_awaiting(m, rank);
    nq_world_break();
}

static void give_up_silent_ranks(master *m)
{
    for (int rank = 1; rank < m->ranks; rank++) {
        const peer *p = &m->peers[rank];
        if (p->lost || m->now_s - p->heard_s < m->config.silence_s || (!m->round && !p->awaited))
            continue;
        nq_error error;
        nq_error_set(&error, 0, "rank %d on host %s has been silent for %g s", rank, host_of(m, rank),
                     m->config.silence_s);
        note_failure(m, NQ_ERR_SYSTEM, &error);
        give_up(m, rank);
    }
}

/* In a job that has to stop, the ranks that are still awaited are left behind once no more replies come. One that is
 * not yet READY is first told to end, like the others. */
static void give_up_stragglers(master *m)
{
    double replied_s = nq_now_s() - (m->now_s - m->replied_s);
    if (!m->awaited || m->awaited_kind == NQ_MESSAGE_READY ||
        !nq_stop_gives_up(m->config.stop, replied_s, STOPPING_TIMEOUT_S))
        return;
    int stragglers = m->awaited, first = 0;
    for (int rank = m->ranks; rank--;)
        if (m->peers[rank].awaited) {
            give_up(m, rank);
            first = rank;
        }
    nq_warn(m->config.listener,
            "not waiting for %d rank%s that did not stop in time, the first being rank %d on host %s", stragglers,
            nq_plural(stragglers), first, host_of(m, first));
    if (m->round)
        nq_stop_note_progress(m->config.stop, 0);
}

static void tick(master *m)
{
    nq_error error;
    m->ticked_s = m->now_s;
    if (m->queue)
        note_failure(m, m->round->on_tick(m->round->context, m->queue, m->ending, &error), &error);
}

static bool all_replied(const master *m)
{
    return !m->awaited;
}

static bool all_ready_or_ending(const master *m)
{
    return m->ending || !m->awaited;
}

static bool all_counted_or_ending(const master *m)
{
    return m->ending || !nq_queue_left(m->queue);
}

/* The master's loop. */
static void serve_until(master *m, bool (*finished)(const master *))
{
    for (;;) {
        m->now_s = nq_awake_s(&m->clock);
        int messages = 0;
        for (const nq_message *message; messages < MESSAGES_IN_A_ROW && (message = nq_receive()); messages++)
            take_message(m, message);
        if (!m->peers[0].lost)
            nq_rank_poll(take_own_reply, m);
        m->ending |= m->config.stop->requested;
        if (m->now_s - m->ticked_s > TICK_S) {
            give_up_silent_ranks(m);
            give_up_stragglers(m);
            tick(m);
        }
        if (finished(m))
            return;
        if (messages < MESSAGES_IN_A_ROW)
            nq_sleep_until_woken(m->ranks > 1 ? nq_pause_s(m->now_s - m->replied_s, LISTEN_EVERY_S) : TICK_S);
    }
}

static bool create_queue(master *m, nq_needs needs)
{
    nq_queue_config config = m->round->queue;
    config.threads = 0;
    for (int rank = 0; rank < m->ranks; rank++) {
        m->peers[rank].first_thread = config.threads;
        config.threads += m->infos[rank].threads;
    }
    m->queue = nq_queue_create(config);
    for (int rank = 0; m->queue && rank < m->ranks; rank++)
        for (int thread = 1, threads = m->infos[rank].threads; thread < threads; thread++)
            if (nq_team_of(needs, threads, thread) == nq_team_of(needs, threads, thread - 1))
                nq_queue_add_to_team(m->queue, m->peers[rank].first_thread + thread);
    return m->queue;
}

/* Shares out each host's memory and CPUs, starts all threads and gives them their first chunks. */
static nq_status start_counting(master *m, nq_error *err)
{
    const nq_round *round = m->round;
    nq_needs needs = nq_needs_of(&round->spec.problem);
    NQ_TRY(nq_hosts_arrange(&round->spec, needs, m->infos, m->ranks, m->resources, err));
    nq_hosts_warn_of_shortage(needs, m->infos, m->resources, m->ranks, m->config.listener);
    if (round->warn_of_crowding && *round->warn_of_crowding)
        *round->warn_of_crowding = !nq_hosts_warn_of_crowding(m->infos, m->ranks, m->config.listener);
    NQ_TRY(round->on_start(round->context, m->infos, m->ranks, err));
    if (!create_queue(m, needs))
        return nq_fail_memory(err);
    NQ_TRY(round->on_tick(round->context, m->queue, false, err));

    for (int rank = 0; rank < m->ranks; rank++)
        tell(rank, NQ_MESSAGE_START, &m->resources[rank], sizeof *m->resources);
    for (int nth = 0; nth < NQ_CHUNKS_OUT; nth++) /* everyone's first chunk before anyone's second */
        for (int rank = 0; rank < m->ranks; rank++)
            for (int thread = 0; thread < m->infos[rank].threads; thread++)
                send_chunk(m, rank, thread);
    return NQ_OK;
}

/* The master's side of the protocol in messages.h. */
static void run_round(master *m)
{
    nq_error error;
    ask_all(m, 0, NQ_MESSAGE_BEGIN, &m->round->spec, sizeof m->round->spec, NQ_MESSAGE_READY);
    serve_until(m, all_ready_or_ending);
    if (!m->ending) {
        note_failure(m, start_counting(m, &error), &error);
        serve_until(m, all_counted_or_ending);
    }
    ask_all(m, 0, NQ_MESSAGE_END, NULL, 0, NQ_MESSAGE_DONE);
    if (m->ending)
        tick(m);
    m->ending = true;
    serve_until(m, all_replied);
    tick(m);
    nq_rank_await_cleanup(m->config.stop);
}

static bool master_create(master *m, nq_master_config config, const nq_round *round)
{
    *m = (master){.config = config, .round = round, .ranks = nq_world_size()};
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
    nq_queue_free(m->queue);
    free(m->peers);
    free(m->infos);
    free(m->resources);
}

nq_status nq_master_run_round(nq_master_config config, const nq_round *round, double *cpu_s, nq_error *err)
{
    master m;
    if (master_create(&m, config, round) && !config.stop->requested)
        run_round(&m);
    *cpu_s = m.cpu_s;
    bool complete = m.queue && !nq_queue_left(m.queue);
    master_free(&m);
    if (m.failure.status != NQ_OK)
        return nq_fail(err, m.failure.status, "%s", m.failure.error.message);
    return complete ? NQ_OK : NQ_STOPPED;
}

void nq_master_dismiss(nq_master_config config)
{
    master m;
    if (master_create(&m, config, NULL) && !nq_world_is_broken()) {
        ask_all(&m, 1, NQ_MESSAGE_QUIT, NULL, 0, NQ_MESSAGE_BYE);
        serve_until(&m, all_replied);
    }
    if (m.failure.status != NQ_OK)
        nq_warn(config.listener, "%s", m.failure.error.message);
    master_free(&m);
}
