#include "mpi/threads.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "core/pool.h"
#include "os/helper.h"
#include "schedule/schedule.h"

/* A kill loses the unit in work, this much before it, and the second until the recorder writes. */
static const double RECORD_EVERY_S = 10;

typedef struct {
    nq_threads *all;
    pthread_cond_t has_chunk;
    nq_chunk chunks[NQ_CHUNKS_OUT]; /* under the mutex; the first is in work */
    int chunk_count;

    nq_piece *piece;
    nq_record record; /* being gathered */
    double since_s, since_cpu_s;
} compute_thread;

typedef struct {
    nq_record *items;
    size_t count, room;
} record_list;

struct nq_threads {
    nq_threads_config config;
    nq_pool *pool;
    record_list taken;

    pthread_mutex_t mutex; /* guards the next three */
    record_list fresh;
    int busy;
    bool stopping;

    compute_thread each[];
};

static void begin_record(compute_thread *t, uint64_t unit)
{
    t->record = (nq_record){.units = {unit, unit}, .thread = (uint32_t)(t - t->all->each)};
    t->since_s = nq_now_s();
    t->since_cpu_s = nq_thread_cpu_s();
}

/* The chunk's place is freed together with its last record, for the master answers that with another chunk. */
static nq_status send_record(compute_thread *t, bool ends_chunk, nq_error *err)
{
    nq_threads *all = t->all;
    nq_record *record = &t->record;
    if (t->piece)
        NQ_TRY(nq_piece_finish(t->piece, &record->extent, err));
    record->seconds = (float)(nq_now_s() - t->since_s);
    record->cpu_s = (float)(nq_thread_cpu_s() - t->since_cpu_s);

    pthread_mutex_lock(&all->mutex);
    bool fits = NQ_RESERVE(all->fresh.items, all->fresh.room, all->fresh.count + 1);
    if (fits)
        all->fresh.items[all->fresh.count++] = *record;
    if (ends_chunk) {
        t->chunks[0] = t->chunks[1];
        all->busy -= !--t->chunk_count;
    }
    pthread_mutex_unlock(&all->mutex);
    nq_wake();
    begin_record(t, record->units.end);
    return fits ? NQ_OK : nq_fail_memory(err);
}

static nq_status count_chunk(compute_thread *t, nq_counter *counter, const nq_chunk *chunk, nq_error *err)
{
    nq_record *record = &t->record;
    begin_record(t, chunk->start.unit);
    NQ_TRY(nq_counter_seek(counter, &chunk->start, err));
    record->tables_s = (float)(nq_now_s() - t->since_s);
    for (uint64_t left = chunk->units; left;) {
        nq_tally tally = {0};
        NQ_TRY(nq_counter_step(counter, left, &tally, err));
        left -= tally.units;
        record->units.end += tally.units;
        record->count += tally.count;
        bool full = t->piece && nq_piece_commit(t->piece);
        if (!left || full || nq_now_s() - t->since_s > RECORD_EVERY_S)
            NQ_TRY(send_record(t, !left, err));
    }
    return NQ_OK;
}

/* False if the threads are to stop. */
static bool await_chunk(compute_thread *t, nq_chunk *chunk)
{
    nq_threads *all = t->all;
    pthread_mutex_lock(&all->mutex);
    while (!t->chunk_count && !all->stopping)
        pthread_cond_wait(&t->has_chunk, &all->mutex);
    *chunk = t->chunks[0];
    bool goes_on = !all->stopping;
    pthread_mutex_unlock(&all->mutex);
    return goes_on;
}

/* For a thread that was stopped within a chunk. A failed write to the shard stops a counter too. */
static nq_status keep_finished_units(compute_thread *t, nq_error *err)
{
    if (t->piece)
        NQ_TRY(nq_piece_check(t->piece, err));
    bool worth_keeping = nq_range_size(t->record.units) && (!t->piece || nq_piece_roll_back(t->piece));
    return worth_keeping ? send_record(t, false, err) : NQ_OK;
}

static nq_status prepare(void *context, int thread, nq_setup *setup, nq_error *err)
{
    nq_threads *all = context;
    nq_topology_pin(all->config.pinning, thread);
    if (!all->config.shard)
        return NQ_OK;
    setup->sink = nq_piece_add;
    setup->context = all->each[thread].piece = nq_piece_create(all->config.shard);
    return setup->context ? NQ_OK : nq_fail_memory(err);
}

static nq_status count_chunks(void *context, int thread, nq_counter *counter, nq_error *err)
{
    compute_thread *t = &((nq_threads *)context)->each[thread];
    nq_status status = NQ_OK;
    for (nq_chunk chunk; status == NQ_OK && await_chunk(t, &chunk);)
        status = count_chunk(t, counter, &chunk, err);
    if (status == NQ_STOPPED)
        status = keep_finished_units(t, err);
    nq_piece_free(t->piece); /* now, as an unfinished piece keeps the other threads from the shard */
    t->piece = NULL;
    return status;
}

nq_status nq_threads_start(nq_threads **threads, const nq_threads_config *config, nq_error *err)
{
    nq_threads *all = *threads = calloc(1, sizeof *all + config->count * sizeof *all->each);
    if (!all)
        return nq_fail_memory(err);
    all->config = *config;
    pthread_mutex_init(&all->mutex, NULL);
    for (int i = 0; i < config->count; i++) {
        all->each[i].all = all;
        pthread_cond_init(&all->each[i].has_chunk, NULL);
    }
    nq_pool_config pool = {.problem = &all->config.problem,
                           .setup = config->setup,
                           .threads = config->count,
                           .has_teams = true,
                           .shared_bytes = config->shared_bytes,
                           .context = all,
                           .prepare = prepare,
                           .work = count_chunks,
                           .notify = nq_wake};
    nq_status status = nq_pool_start(&all->pool, &pool, err);
    if (status == NQ_OK && nq_pool_threads(all->pool) < config->count) /* the master has chunks for each */
        status = nq_fail(err, NQ_ERR_SYSTEM, "cannot start thread %d of %d: a limit on memory or processes is reached",
                         nq_pool_threads(all->pool) + 1, config->count);
    if (status != NQ_OK) {
        nq_threads_free(all);
        *threads = NULL;
    }
    return status;
}

void nq_threads_submit(nq_threads *threads, const nq_chunk *chunk)
{
    compute_thread *t = &threads->each[chunk->thread];
    pthread_mutex_lock(&threads->mutex);
    assert(t->chunk_count < NQ_CHUNKS_OUT);
    threads->busy += !t->chunk_count;
    t->chunks[t->chunk_count++] = *chunk;
    pthread_mutex_unlock(&threads->mutex);
    pthread_cond_signal(&t->has_chunk);
}

bool nq_threads_are_busy(nq_threads *threads)
{
    pthread_mutex_lock(&threads->mutex);
    bool busy = threads->busy == threads->config.count;
    pthread_mutex_unlock(&threads->mutex);
    return busy;
}

nq_status nq_threads_take(nq_threads *threads, const nq_record **records, size_t *count, nq_error *err)
{
    pthread_mutex_lock(&threads->mutex);
    record_list emptied = {threads->taken.items, 0, threads->taken.room};
    threads->taken = threads->fresh;
    threads->fresh = emptied;
    pthread_mutex_unlock(&threads->mutex);
    *records = threads->taken.items;
    *count = threads->taken.count;
    return nq_pool_status(threads->pool, err);
}

void nq_threads_stop(nq_threads *threads)
{
    if (threads->pool)
        nq_pool_cancel(threads->pool);
    pthread_mutex_lock(&threads->mutex);
    threads->stopping = true;
    for (int i = 0; i < threads->config.count; i++)
        pthread_cond_signal(&threads->each[i].has_chunk);
    pthread_mutex_unlock(&threads->mutex);
}

bool nq_threads_have_stopped(nq_threads *threads)
{
    return nq_pool_wait(threads->pool, 0);
}

void nq_threads_free(nq_threads *threads)
{
    if (!threads)
        return;
    nq_threads_stop(threads);
    nq_pool_finish(threads->pool, NULL);
    for (compute_thread *t = threads->each; t < threads->each + threads->config.count; t++) {
        nq_piece_free(t->piece);
        pthread_cond_destroy(&t->has_chunk);
    }
    pthread_mutex_destroy(&threads->mutex);
    free(threads->fresh.items);
    free(threads->taken.items);
    free(threads);
}
