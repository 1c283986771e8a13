#include "mpi/engine.h"

#include <string.h>

#include "base/text.h"
#include "core/kernels/dispatch.h"
#include "core/solve.h"
#include "mpi/world.h"
#include "os/awake_clock.h"
#include "os/memory_limit.h"
#include "os/process.h"
#include "os/topology.h"

static const double SETTLING_PATIENCE_S = 0.1;

/* In all but IDLE and WORKING an errand is under way, or has just ended. */
typedef enum { IDLE, PREPARING, WORKING, SYNCING, CLEARING } stage;

static struct {
    stage stage;
    nq_bell bell;
    nq_errand errand;
    nq_awake_clock clock;
    double errand_since_s, write_since_s; /* on that clock */
    uint64_t write;                       /* to the shard, as last seen */

    nq_orders orders;
    bool ordered; /* the orders are still to be carried out */
    atomic_bool ending;
    nq_ready ready;
    nq_crew_config config;
    nq_crew *crew; /* NULL until START */
    nq_seats seats;
    double began_cpu_s;
    nq_halt start_failure; /* still to be told */

    const nq_record *records; /* taken from the crew, and waiting for their solutions to be synced */
    size_t record_count;
    nq_halt synced; /* once a sync has failed, no later one proves anything, so no more records are passed on */
} engine;

static void pin(int thread)
{
    nq_topology_pin(engine.seats, thread);
}

/* Chooses the kernel, puts it through a known-answer test and opens the shard. */
static nq_status prepare(const nq_orders *orders, nq_profile *profile, nq_error *err)
{
    if (strncmp(orders->version, nq_version(), sizeof orders->version) != 0)
        return nq_fail(err, NQ_ERR_INPUT, "it runs version %s, and rank 0 runs %.15s", nq_version(), orders->version);
    const nq_topology *topology = nq_topology_get();
    memcpy(profile->cpu, topology->cpu, sizeof profile->cpu);
    profile->cpuset = topology->cpuset;
    profile->threads = orders->threads ? orders->threads : nq_launch_threads(nq_launch_detect(), topology);
    profile->cpus = topology->cpus;
    profile->by_quota = topology->cpus == topology->quota_cpus;
    profile->host_memory_bytes = nq_host_memory_limit("");
    profile->process_memory_bytes = nq_process_memory_limit();
    engine.config = (nq_crew_config){.problem = orders->problem,
                                     .setup = {.recount = orders->recount, .cache_bytes = topology->cache_bytes},
                                     .threads = profile->threads,
                                     .pin = pin,
                                     .bell = &engine.bell};
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(orders->kernel, &kernel, err));
    engine.config.setup.kernel = kernel;
    nq_copy_name(profile->origin.kernel, sizeof profile->origin.kernel, kernel->name);
    NQ_TRY(nq_self_test(&orders->problem, kernel, err));
    return orders->beacon.format
               ? nq_beacon_open_shard(&orders->beacon, profile->origin.rank, &engine.config.shard, err)
               : NQ_OK;
}

static void errand_prepare(void)
{
    nq_ready *ready = &engine.ready;
    *ready = (nq_ready){.profile = {.origin.rank = nq_world_rank(), .build = nq_this_build}};
    nq_host_name(ready->profile.origin.host, sizeof ready->profile.origin.host);
    ready->fitness.status = prepare(&engine.orders, &ready->profile, &ready->fitness.error);
}

static void errand_sync(void)
{
    engine.synced.status = nq_shard_sync(engine.config.shard, &engine.synced.error);
}

static void errand_clear(void)
{
    nq_crew_free(engine.crew);
    nq_shard_close(engine.config.shard);
    engine.crew = NULL;
    engine.config.shard = NULL;
    engine.synced.status = NQ_OK;
}

static void init_bell(void)
{
    nq_bell_init(&engine.bell);
}

static nq_bell *bell(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, init_bell);
    return &engine.bell;
}

static void begin_stage(stage next, void (*errand)(void))
{
    engine.stage = next;
    engine.errand_since_s = nq_awake_s(&engine.clock);
    nq_errand_start(&engine.errand, errand, bell());
}

static bool has_threads(void)
{
    return (engine.stage == WORKING || engine.stage == SYNCING) && engine.crew;
}

void nq_engine_obey(nq_message_kind kind, const void *body)
{
    if (kind == NQ_MESSAGE_ORDERS) {
        engine.orders = *(const nq_orders *)body;
        engine.ordered = true;
        engine.ending = false;
    } else if (kind == NQ_MESSAGE_START) {
        const nq_allotment *allotment = body;
        engine.seats = allotment->seats;
        engine.config.shared_bytes = allotment->shared_bytes;
        engine.began_cpu_s = nq_process_cpu_s();
        engine.start_failure.status = nq_crew_start(&engine.crew, &engine.config, &engine.start_failure.error);
    } else if (kind == NQ_MESSAGE_CHUNK && has_threads()) {
        nq_crew_submit(engine.crew, body);
    } else if (kind == NQ_MESSAGE_END) {
        engine.ending = true;
        if (has_threads())
            nq_crew_stop(engine.crew);
    }
}

static void pass_on_failure(const nq_halt *halt, nq_engine_answer answer, void *context)
{
    if (halt->status != NQ_OK)
        answer(context, NQ_MESSAGE_HALT, halt, sizeof *halt);
}

static void pass_on_records(nq_engine_answer answer, void *context)
{
    for (size_t i = 0; engine.synced.status == NQ_OK && i < engine.record_count; i++)
        answer(context, NQ_MESSAGE_RECORD, &engine.records[i], sizeof *engine.records);
    engine.record_count = 0;
}

static void work(nq_engine_answer answer, void *context)
{
    pass_on_failure(&engine.start_failure, answer, context);
    engine.start_failure.status = NQ_OK;
    bool last = engine.ending && (!engine.crew || nq_crew_has_stopped(engine.crew));
    if (engine.crew) {
        nq_halt halt = {0};
        halt.status = nq_crew_take(engine.crew, &engine.records, &engine.record_count, &halt.error);
        pass_on_failure(&halt, answer, context);
    }
    if (engine.record_count && engine.config.shard && engine.synced.status == NQ_OK) {
        begin_stage(SYNCING, errand_sync);
        return;
    }
    pass_on_records(answer, context);
    if (last) {
        nq_done done = {engine.crew ? nq_process_cpu_s() - engine.began_cpu_s : 0};
        begin_stage(CLEARING, errand_clear);
        answer(context, NQ_MESSAGE_DONE, &done, sizeof done);
    }
}

/* How long the errand, or a compute thread's write to the shard, has been under way. */
static double longest_wait_s(void)
{
    double now_s = nq_awake_s(&engine.clock);
    uint64_t write = has_threads() && engine.config.shard ? nq_shard_write_under_way(engine.config.shard) : 0;
    if (!write || write != engine.write)
        engine.write_since_s = now_s;
    engine.write = write;
    return now_s - fmin(engine.write_since_s, engine.errand.under_way ? engine.errand_since_s : now_s);
}

nq_status nq_engine_advance(nq_engine_answer answer, void *context, nq_error *err)
{
    double patience_s = NQ_DISK_PATIENCE * engine.orders.silence_s;
    if (longest_wait_s() > patience_s)
        return nq_fail(err, NQ_ERR_SYSTEM, "the disk of its shard has not answered for %g s", patience_s);
    if (engine.errand.under_way)
        return NQ_OK;
    stage ended = engine.stage;
    engine.stage = ended == IDLE || ended == CLEARING ? IDLE : WORKING;
    if (ended == PREPARING) {
        answer(context, NQ_MESSAGE_READY, &engine.ready, sizeof engine.ready);
    } else if (ended == SYNCING) {
        pass_on_failure(&engine.synced, answer, context);
        pass_on_records(answer, context);
    }
    if (engine.stage == WORKING) {
        work(answer, context);
    } else if (engine.ordered) {
        engine.ordered = false;
        begin_stage(PREPARING, errand_prepare);
    }
    return NQ_OK;
}

void nq_engine_wait(double most_s)
{
    nq_bell_wait(bell(), most_s);
}

bool nq_engine_is_fed(void)
{
    return has_threads() && !nq_crew_is_hungry(engine.crew);
}

void nq_engine_settle(const nq_stop *stop)
{
    double since_s = nq_now_s();
    while (engine.stage == CLEARING && engine.errand.under_way && nq_now_s() - since_s < engine.orders.silence_s &&
           !nq_stop_gives_up(stop, since_s, SETTLING_PATIENCE_S))
        nq_engine_wait(SETTLING_PATIENCE_S / 4);
}
