#include "mpi/engine.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "core/kernels/dispatch.h"
#include "core/solve.h"
#include "mpi/world.h"
#include "os/clock.h"
#include "os/memory_limit.h"
#include "os/topology.h"

void nq_host_name(char name[NQ_HOST_CHARS])
{
    char host[256] = "unknown";
    gethostname(host, sizeof host - 1);
    nq_copy_name(name, NQ_HOST_CHARS, host);
}

static void pin(void *engine, int thread)
{
    nq_topology_pin(((nq_engine *)engine)->seats, thread);
}

static nq_status prepare(nq_engine *engine, const nq_orders *orders, nq_profile *profile, nq_error *err)
{
    if (strncmp(orders->version, nq_version(), sizeof orders->version) != 0)
        return nq_fail(err, NQ_ERR_INPUT, "it runs version %s, and rank 0 runs %.15s", nq_version(), orders->version);
    const nq_topology *topology = nq_topology_get();
    memcpy(profile->cpu, topology->cpu, sizeof profile->cpu);
    profile->cpuset = topology->cpuset;
    profile->threads = orders->threads ? orders->threads : nq_launch_threads(nq_launch_detect(), topology->cores);
    profile->host_memory_bytes = nq_host_memory_limit("");
    profile->process_memory_bytes = nq_process_memory_limit();
    engine->config = (nq_pool_config){.problem = orders->problem,
                                      .setup = {.recount = orders->recount, .cache_bytes = topology->cache_bytes},
                                      .threads = profile->threads,
                                      .pin = pin,
                                      .context = engine};
    const nq_kernel **kernel = &engine->config.setup.kernel;
    NQ_TRY(nq_kernel_choose(orders->kernel, kernel, err));
    nq_copy_name(profile->origin.kernel, sizeof profile->origin.kernel, (*kernel)->name);
    NQ_TRY(nq_self_test(&orders->problem, *kernel, err));
    return orders->beacon.format
               ? nq_beacon_open_shard(&orders->beacon, profile->origin.rank, NULL, &engine->config.shard, err)
               : NQ_OK;
}

nq_ready nq_engine_prepare(nq_engine *engine, const nq_orders *orders)
{
    nq_ready ready = {.profile.origin.rank = nq_world_rank()};
    nq_host_name(ready.profile.origin.host);
    ready.fitness.status = prepare(engine, orders, &ready.profile, &ready.fitness.error);
    return ready;
}

nq_status nq_engine_start(nq_engine *engine, nq_seats seats, nq_error *err)
{
    engine->seats = seats;
    engine->began_cpu_s = nq_process_cpu_s();
    return nq_pool_start(&engine->pool, &engine->config, err);
}

void nq_engine_wait(nq_engine *engine, double most_s)
{
    if (engine->pool)
        nq_pool_wait(engine->pool, most_s);
    else
        nq_sleep(most_s);
}

void nq_engine_stop(nq_engine *engine)
{
    if (engine->pool)
        nq_pool_stop(engine->pool);
}

nq_status nq_engine_drain(nq_engine *engine, void (*pass_on)(const nq_record *, void *), void *context, nq_error *err)
{
    const nq_record *records = NULL;
    size_t count = 0;
    nq_status status = engine->pool ? nq_pool_take(engine->pool, &records, &count, err) : NQ_OK;
    for (size_t i = 0; i < count; i++)
        pass_on(&records[i], context);
    return status;
}

nq_done nq_engine_free(nq_engine *engine)
{
    nq_done done = {engine->pool ? nq_process_cpu_s() - engine->began_cpu_s : 0};
    nq_pool_free(engine->pool);
    nq_shard_close(engine->config.shard);
    *engine = (nq_engine){0};
    return done;
}
