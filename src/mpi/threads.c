#include "mpi/threads.h"

#include <assert.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "core/team.h"
#include "schedule/schedule.h"

/* With the recorder's second, this bounds what a kill can lose, beside the unit in work. */
static const double RECORD_EVERY_S = 10;

typedef struct {
    nq_threads *crew;
    uint32_t number;
    pthread_t thread;
    pthread_cond_t fed;
    nq_chunk chunks[NQ_CHUNKS_OUT]; /* under the crew's mutex; the first is in work */
    int chunk_count;

    nq_counter *counter;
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
    nq_teams *teams;
    atomic_bool stopping;
    int started;
    record_list taken;

    pthread_mutex_t mutex; /* guards the rest */
    record_list fresh;
    int busy_threads, ended_threads;
    nq_status status;
    nq_error error;
    compute_thread threads[];
};

static void begin_record(compute_thread *t, uint64_t unit)
{
    t->record = (nq_record){.units = {unit, unit}, .thread = t->number};
    t->since_s = nq_now_s();
    t->since_cpu_s = nq_thread_cpu_s();
}

/* The chunk's place is freed together with its last record, for the master answers that with another chunk. */
static nq_status send_record(compute_thread *t, bool ends_chunk, nq_error *err)
{
    nq_threads *crew = t->crew;
    nq_record *record = &t->record;
    if (t->piece)
        NQ_TRY(nq_piece_finish(t->piece, &record->extent, err));
    record->seconds = (float)(nq_now_s() - t->since_s);
    record->cpu_s = (float)(nq_thread_cpu_s() - t->since_cpu_s);
    pthread_mutex_lock(&crew->mutex);
    bool fits = NQ_RESERVE(crew->fresh.items, crew->fresh.room, crew->fresh.count + 1);
    if (fits)
        crew->fresh.items[crew->fresh.count++] = t->record;
    if (ends_chunk) {
        t->chunks[0] = t->chunks[1];
        crew->busy_threads -= !--t->chunk_count;
    }
    pthread_mutex_unlock(&crew->mutex);
    nq_bell_ring(crew->config.bell);
    begin_record(t, record->units.end);
    return fits ? NQ_OK : nq_fail_memory(err);
}

static nq_status count_chunk(compute_thread *t, const nq_chunk *chunk, nq_error *err)
{
    nq_record *record = &t->record;
    begin_record(t, chunk->start.unit);
    NQ_TRY(nq_counter_seek(t->counter, &chunk->start, err));
    t->record.tables_s = (float)(nq_now_s() - t->since_s);
    for (uint64_t left = chunk->units; left;) {
        nq_tally tally = {0};
        NQ_TRY(nq_counter_step(t->counter, left, &tally, err));
        left -= tally.units;
        record->units.end += tally.units;
        record->count += tally.count;
        bool full = t->piece && nq_piece_commit(t->piece);
        if (!left || full || nq_now_s() - t->since_s > RECORD_EVERY_S)
            NQ_TRY(send_record(t, !left, err));
    }
    return NQ_OK;
}

static bool await_chunk(compute_thread *t, nq_chunk *chunk)
{
    nq_threads *crew = t->crew;
    pthread_mutex_lock(&crew->mutex);
    while (!t->chunk_count && !crew->stopping)
        pthread_cond_wait(&t->fed, &crew->mutex);
    *chunk = t->chunks[0];
    pthread_mutex_unlock(&crew->mutex);
    return !crew->stopping;
}

static nq_status prepare(compute_thread *t, nq_error *err)
{
    const nq_threads_config *config = &t->crew->config;
    if (config->pin)
        config->pin((int)t->number);
    nq_setup setup = config->setup;
    setup.cancel = &t->crew->stopping;
    setup.shared = nq_teams_tables(t->crew->teams, (int)t->number);
    if (config->shard) {
        setup.visit = nq_piece_add;
        setup.context = t->piece = nq_piece_create(config->shard);
        if (!t->piece)
            return nq_fail_memory(err);
    }
    return nq_counter_create(&t->counter, &config->problem, &setup, err);
}

static nq_status work(compute_thread *t, nq_error *err)
{
    nq_status status = prepare(t, err);
    for (nq_chunk chunk; status == NQ_OK && await_chunk(t, &chunk);)
        status = count_chunk(t, &chunk, err);
    if (status != NQ_STOPPED)
        return status;
    if (t->piece)
        NQ_TRY(nq_piece_check(t->piece, err));
    bool worth_keeping = nq_range_size(t->record.units) && (!t->piece || nq_piece_roll_back(t->piece));
    return worth_keeping ? send_record(t, false, err) : NQ_OK;
}

static void *run_thread(void *argument)
{
    compute_thread *t = argument;
    nq_threads *crew = t->crew;
    nq_error error;
    nq_status status = work(t, &error);
    nq_piece_free(t->piece);
    pthread_mutex_lock(&crew->mutex);
    if (status != NQ_OK) {
        crew->status = status;
        crew->error = error;
    }
    crew->ended_threads++;
    pthread_mutex_unlock(&crew->mutex);
    nq_bell_ring(crew->config.bell);
    nq_counter_free(t->counter); /* last, as giving back gigabytes takes a while */
    return NULL;
}

nq_status nq_threads_start(nq_threads **crew, const nq_threads_config *config, nq_error *err)
{
    nq_teams *teams = nq_teams_create(&config->problem, config->threads, config->shared_bytes);
    nq_threads *made = *crew = teams ? calloc(1, sizeof *made + config->threads * sizeof *made->threads) : NULL;
    if (!made) {
        nq_teams_free(teams);
        return nq_fail_memory(err);
    }
    made->teams = teams;
    made->config = *config;
    pthread_mutex_init(&made->mutex, NULL);
    for (; made->started < config->threads; made->started++) {
        compute_thread *t = &made->threads[made->started];
        t->crew = made;
        t->number = made->started;
        pthread_cond_init(&t->fed, NULL);
        int failure = pthread_create(&t->thread, NULL, run_thread, t);
        if (failure) {
            nq_error_set(err, failure, "cannot start thread %d of %d", made->started + 1, config->threads);
            nq_threads_free(made);
            *crew = NULL;
            return NQ_ERR_SYSTEM;
        }
    }
    return NQ_OK;
}

void nq_threads_submit(nq_threads *crew, const nq_chunk *chunk)
{
    compute_thread *t = &crew->threads[chunk->thread];
    pthread_mutex_lock(&crew->mutex);
    assert(t->chunk_count < NQ_CHUNKS_OUT);
    crew->busy_threads += !t->chunk_count;
    t->chunks[t->chunk_count++] = *chunk;
    pthread_mutex_unlock(&crew->mutex);
    pthread_cond_signal(&t->fed);
}

bool nq_threads_is_hungry(nq_threads *crew)
{
    pthread_mutex_lock(&crew->mutex);
    bool hungry = crew->busy_threads < crew->config.threads;
    pthread_mutex_unlock(&crew->mutex);
    return hungry;
}

nq_status nq_threads_take(nq_threads *crew, const nq_record **records, size_t *count, nq_error *err)
{
    pthread_mutex_lock(&crew->mutex);
    record_list emptied = {crew->taken.items, 0, crew->taken.room};
    crew->taken = crew->fresh;
    crew->fresh = emptied;
    nq_status status = crew->status == NQ_OK ? NQ_OK : nq_fail(err, crew->status, "%s", crew->error.message);
    crew->status = NQ_OK;
    pthread_mutex_unlock(&crew->mutex);
    *records = crew->taken.items;
    *count = crew->taken.count;
    return status;
}

void nq_threads_stop(nq_threads *crew)
{
    pthread_mutex_lock(&crew->mutex);
    crew->stopping = true;
    for (int i = 0; i < crew->started; i++)
        pthread_cond_signal(&crew->threads[i].fed);
    pthread_mutex_unlock(&crew->mutex);
}

bool nq_threads_has_stopped(nq_threads *crew)
{
    pthread_mutex_lock(&crew->mutex);
    bool stopped = crew->ended_threads == crew->started;
    pthread_mutex_unlock(&crew->mutex);
    return stopped;
}

void nq_threads_free(nq_threads *crew)
{
    if (!crew)
        return;
    nq_threads_stop(crew);
    for (int i = 0; i < crew->started; i++) {
        pthread_join(crew->threads[i].thread, NULL);
        pthread_cond_destroy(&crew->threads[i].fed);
    }
    nq_teams_free(crew->teams);
    pthread_mutex_destroy(&crew->mutex);
    free(crew->fresh.items);
    free(crew->taken.items);
    free(crew);
}
