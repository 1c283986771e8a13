#include "core/pool.h"

#include <stdlib.h>

#include "base/monitor.h"
#include "core/team.h"

typedef struct {
    nq_pool *pool;
    pthread_t id;
} pool_thread;

struct nq_pool {
    nq_pool_config config;
    nq_teams *teams; /* or NULL */
    atomic_bool cancelled;
    int started;

    nq_monitor monitor; /* guards the next three */
    int ended;
    nq_status status;
    nq_error error;

    pool_thread threads[];
};

static nq_status work(nq_pool *pool, int thread, nq_counter **counter, nq_error *err)
{
    const nq_pool_config *config = &pool->config;
    nq_setup setup = config->setup;
    setup.cancel = &pool->cancelled;
    setup.shared = pool->teams ? nq_teams_tables(pool->teams, thread) : NULL;
    if (config->prepare)
        NQ_TRY(config->prepare(config->context, thread, &setup, err));
    NQ_TRY(nq_counter_create(counter, config->problem, &setup, err));
    return config->work(config->context, thread, *counter, err);
}

static void *run_thread(void *argument)
{
    const pool_thread *self = argument;
    nq_pool *pool = self->pool;
    nq_counter *counter = NULL;
    nq_error error = {""};
    nq_status status = work(pool, (int)(self - pool->threads), &counter, &error);

    pthread_mutex_lock(&pool->monitor.mutex);
    if (status != NQ_OK && status != NQ_STOPPED && pool->status == NQ_OK) {
        pool->status = status;
        pool->error = error;
        nq_pool_cancel(pool);
    }
    pool->ended++;
    pthread_cond_signal(&pool->monitor.changed);
    pthread_mutex_unlock(&pool->monitor.mutex);
    if (pool->config.notify)
        pool->config.notify();
    nq_counter_free(counter); /* last, as giving back gigabytes takes a while */
    return NULL;
}

nq_status nq_pool_start(nq_pool **pool, const nq_pool_config *config, nq_error *err)
{
    nq_pool *made = calloc(1, sizeof *made + config->threads * sizeof *made->threads);
    if (made && config->has_teams)
        made->teams = nq_teams_create(config->problem, config->threads, config->shared_bytes);
    if (!made || (config->has_teams && !made->teams)) {
        free(made);
        return nq_fail_memory(err);
    }
    made->config = *config;
    nq_monitor_init(&made->monitor);
    for (int i = 0; i < config->threads; i++)
        made->threads[i].pool = made;

    int refusal = 0;
    for (made->started = config->uses_caller; made->started < config->threads; made->started++) {
        pool_thread *thread = &made->threads[made->started];
        if ((refusal = pthread_create(&thread->id, NULL, run_thread, thread)))
            break;
    }
    if (!made->started) {
        nq_pool_finish(made, NULL);
        nq_error_set(err, refusal, "cannot start a thread to count on");
        return NQ_ERR_SYSTEM;
    }
    if (config->uses_caller)
        run_thread(made->threads);
    *pool = made;
    return NQ_OK;
}

int nq_pool_threads(const nq_pool *pool)
{
    return pool->started;
}

void nq_pool_cancel(nq_pool *pool)
{
    pool->cancelled = true;
}

bool nq_pool_wait(nq_pool *pool, double most_s)
{
    pthread_mutex_lock(&pool->monitor.mutex);
    for (double until_s = nq_now_s() + most_s; pool->ended < pool->started && nq_now_s() < until_s;)
        nq_monitor_wait(&pool->monitor, until_s - nq_now_s());
    bool ended = pool->ended == pool->started;
    pthread_mutex_unlock(&pool->monitor.mutex);
    return ended;
}

nq_status nq_pool_status(nq_pool *pool, nq_error *err)
{
    pthread_mutex_lock(&pool->monitor.mutex);
    nq_status status = pool->status == NQ_OK ? NQ_OK : nq_fail(err, pool->status, "%s", pool->error.message);
    pthread_mutex_unlock(&pool->monitor.mutex);
    return status;
}

nq_status nq_pool_finish(nq_pool *pool, nq_error *err)
{
    if (!pool)
        return NQ_OK;
    for (int i = pool->config.uses_caller; i < pool->started; i++)
        pthread_join(pool->threads[i].id, NULL);
    nq_status status = nq_pool_status(pool, err);
    nq_teams_free(pool->teams);
    nq_monitor_destroy(&pool->monitor);
    free(pool);
    return status;
}
