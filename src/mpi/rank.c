#include "mpi/rank.h"

#include <string.h>

#include "base/text.h"
#include "core/kernels/dispatch.h"
#include "core/solve.h"
#include "mpi/world.h"
#include "os/awake_clock.h"
#include "os/memory_limit.h"
#include "os/process.h"
#include "os/topology.h"

static const double SETTLING_TIMEOUT_S = 0.1;

/* In all but IDLE and WORKING an errand is under way, or has just ended. */
typedef enum { IDLE, PREPARING, WORKING, SYNCING, CLEARING } stage;

static struct {
    stage stage;
    nq_bell bell;
    nq_errand errand;
    nq_awake_clock clock;
    double errand_since_s, write_since_s; /* on that clock */
    uint64_t write;                       /* to the shard, as last seen */

    nq_round_spec spec;
    bool ordered; /* the spec are still to be carried out */
    atomic_bool ending;
    nq_ready ready;
    nq_threads_config config;
    nq_threads *crew; /* NULL until START */
    nq_pinning pinning;
    double began_cpu_s;
    nq_halt start_failure; /* still to be told */

    const nq_record *records; /* taken from the crew, and waiting for their solutions to be synced */
    size_t record_count;
    nq_halt synced; /* once a sync has failed, no later one proves anything, so no more records are passed on */
} engine;

static void pin(int thread)
{
    nq_topology_pin(engine.pinning, thread);
}

/* Chooses the kernel, puts it through a known-answer test and opens the shard. */
static nq_status prepare(const nq_round_spec *spec, nq_rank_info *info, nq_error *err)
{
    if (strncmp(spec->version, nq_version(), sizeof spec->version) != 0)
        return nq_fail(err, NQ_ERR_INPUT, "it runs version %s, and rank 0 runs %.15s", nq_version(), spec->version);
    const nq_topology *topology = nq_topology_get();
    memcpy(info->cpu, topology->cpu, sizeof info->cpu);
    info->cpuset = topology->cpuset;
    info->threads = spec->threads ? spec->threads : nq_launch_threads(nq_launch_detect(), topology);
    info->cpus = topology->cpus;
    info->by_quota = topology->cpus == topology->quota_cpus;
    info->host_memory_bytes = nq_host_memory_limit("");
    info->process_memory_bytes = nq_process_memory_limit();
    engine.config = (nq_threads_config){.problem = spec->problem,
                                        .setup = {.recount = spec->recount, .cache_bytes = topology->cache_bytes},
                                        .threads = info->threads,
                                        .pin = pin,
                                        .bell = &engine.bell};
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(spec->kernel, &kernel, err));
    engine.config.setup.kernel = kernel;
    nq_copy_name(info->origin.kernel, sizeof info->origin.kernel, kernel->name);
    NQ_TRY(nq_self_test(&spec->problem, kernel, err));
    return spec->marker.format ? nq_marker_open_shard(&spec->marker, info->origin.rank, &engine.config.shard, err)
                               : NQ_OK;
}

static void errand_prepare(void)
{
    nq_ready *ready = &engine.ready;
    *ready = (nq_ready){.info = {.origin.rank = nq_world_rank(), .build = nq_this_build}};
    nq_host_name(ready->info.origin.host, sizeof ready->info.origin.host);
    ready->fitness.status = prepare(&engine.spec, &ready->info, &ready->fitness.error);
}

static void errand_sync(void)
{
    engine.synced.status = nq_shard_sync(engine.config.shard, &engine.synced.error);
}

static void errand_clear(void)
{
    nq_threads_free(engine.crew);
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

void nq_rank_obey(nq_message_kind kind, const void *body)
{
    if (kind == NQ_MESSAGE_BEGIN) {
        engine.spec = *(const nq_round_spec *)body;
        engine.ordered = true;
        engine.ending = false;
    } else if (kind == NQ_MESSAGE_START) {
        const nq_resources *resources = body;
        engine.pinning = resources->pinning;
        engine.config.shared_bytes = resources->shared_bytes;
        engine.began_cpu_s = nq_process_cpu_s();
        engine.start_failure.status = nq_threads_start(&engine.crew, &engine.config, &engine.start_failure.error);
    } else if (kind == NQ_MESSAGE_CHUNK && has_threads()) {
        nq_threads_submit(engine.crew, body);
    } else if (kind == NQ_MESSAGE_END) {
        engine.ending = true;
        if (has_threads())
            nq_threads_stop(engine.crew);
    }
}

static void pass_on_failure(const nq_halt *halt, nq_rank_answer answer, void *context)
{
    if (halt->status != NQ_OK)
        answer(context, NQ_MESSAGE_HALT, halt, sizeof *halt);
}

static void pass_on_records(nq_rank_answer answer, void *context)
{
    for (size_t i = 0; engine.synced.status == NQ_OK && i < engine.record_count; i++)
        answer(context, NQ_MESSAGE_RECORD, &engine.records[i], sizeof *engine.records);
    engine.record_count = 0;
}

static void work(nq_rank_answer answer, void *context)
{
    pass_on_failure(&engine.start_failure, answer, context);
    engine.start_failure.status = NQ_OK;
    bool last = engine.ending && (!engine.crew || nq_threads_has_stopped(engine.crew));
    if (engine.crew) {
        nq_halt halt = {0};
        halt.status = nq_threads_take(engine.crew, &engine.records, &engine.record_count, &halt.error);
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

nq_status nq_rank_advance(nq_rank_answer answer, void *context, nq_error *err)
{
    double timeout_s = NQ_DISK_PATIENCE * engine.spec.silence_s;
    if (longest_wait_s() > timeout_s)
        return nq_fail(err, NQ_ERR_SYSTEM, "the disk of its shard has not answered for %g s", timeout_s);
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

void nq_rank_wait(double most_s)
{
    nq_bell_wait(bell(), most_s);
}

bool nq_rank_is_fed(void)
{
    return has_threads() && !nq_threads_is_hungry(engine.crew);
}

void nq_rank_settle(const nq_stop *stop)
{
    double since_s = nq_now_s();
    while (engine.stage == CLEARING && engine.errand.under_way && nq_now_s() - since_s < engine.spec.silence_s &&
           !nq_stop_gives_up(stop, since_s, SETTLING_TIMEOUT_S))
        nq_rank_wait(SETTLING_TIMEOUT_S / 4);
}
