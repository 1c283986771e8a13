#include "core/listing.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/pool.h"
#include "core/prefix/units.h"

enum {
    SLOTS_OF_A_THREAD = 4, /* batches differ in length, and a long one should not hold the other threads up */
    PREFIXES_IN_A_BATCH = 16,
    STEPS_IN_A_BATCH = 1 << 14, /* of the walk, which may find no prefix for hours */
};

typedef struct {
    nq_start start; /* the batch has the solutions of these units of method prefix */
    uint64_t units;
    bool is_ready, has_failed;
    nq_batch batch;
    uint8_t *solutions;
    size_t room_bytes;
} slot;

struct nq_listing {
    nq_problem problem;
    nq_counter *counter; /* the caller's */
    nq_pool *pool;       /* the other threads, or NULL */
    bool is_reading;     /* the caller has the oldest slot */

    pthread_mutex_t mutex; /* guards the rest, but for a slot that is being filled or read */
    pthread_cond_t has_room, has_batch;
    nq_board upper_board;
    nq_walk walk;
    double done;
    bool has_ended; /* no more batches are to be taken */
    uint64_t oldest, taken;
    size_t slot_count;
    slot slots[];
};

/* Leaves a batch so many free rows that it takes about a tenth of a millisecond, or a few on the largest boards. A row
 * more gives a prefix five times as many solutions, and so does a board that is smaller by three. */
static int depth_of_prefixes(const nq_board *board)
{
    int depth = board->n;
    for (int levels = NQ_MIN(NQ_MAX((board->n + 19) / 3, 10), 15); levels && depth;)
        levels -= !(board->placed >> --depth & 1);
    return depth;
}

/* An nq_sink. */
static bool add_to_slot(const uint8_t *solutions, size_t count, int n, void *context)
{
    slot *s = context;
    if (!NQ_RESERVE(s->solutions, s->room_bytes, (s->batch.count + count) * n))
        return false;
    memcpy(s->solutions + s->batch.count * n, solutions, count * n);
    s->batch.count += count;
    s->batch.columns = s->solutions;
    return true;
}

/* Gives the slot the next prefixes, which may be none. */
static void cut_batch(nq_listing *listing, slot *s)
{
    nq_walk *walk = &listing->walk;
    walk->gave_up = false;
    walk->last_step = walk->steps + STEPS_IN_A_BATCH;
    bool found = listing->taken ? nq_walk_next(walk)
                                : nq_walk_first(walk, &listing->upper_board, NULL, 0, listing->problem.depth);
    if (found) {
        s->start = nq_prefix_start(0, walk);
        listing->done = nq_walk_share(walk);
    }
    for (s->units = 0; found && ++s->units < PREFIXES_IN_A_BATCH;)
        found = nq_walk_next(walk);
    listing->has_ended = !found && !walk->gave_up;
    s->batch = (nq_batch){.done = listing->has_ended ? 1 : listing->done, .is_last = listing->has_ended};
}

/* Cuts the next batch and searches it, unless there is none or the ring is full. It lets go of the mutex meanwhile. */
static bool fill_next(nq_listing *listing, nq_counter *counter)
{
    if (listing->has_ended || listing->taken == listing->oldest + listing->slot_count)
        return false;
    slot *s = counter->setup.context = &listing->slots[listing->taken % listing->slot_count];
    cut_batch(listing, s);
    listing->taken++;
    pthread_mutex_unlock(&listing->mutex);
    s->has_failed = s->units && nq_counter_run(counter, &s->start, s->units, &(nq_tally){0}, NULL) != NQ_OK;
    pthread_mutex_lock(&listing->mutex);
    s->is_ready = true;
    pthread_cond_signal(&listing->has_batch);
    return true;
}

static nq_status keep_filling(void *context, int thread, nq_counter *counter, nq_error *err)
{
    (void)thread, (void)err;
    nq_listing *listing = context;
    pthread_mutex_lock(&listing->mutex);
    while (!listing->has_ended)
        if (!fill_next(listing, counter))
            pthread_cond_wait(&listing->has_room, &listing->mutex);
    pthread_mutex_unlock(&listing->mutex);
    return NQ_OK;
}

static nq_status start_threads(nq_listing *listing, const nq_kernel *kernel, int threads, nq_error *err)
{
    nq_setup setup = {.kernel = kernel, .sink = add_to_slot};
    NQ_TRY(nq_counter_create(&listing->counter, &listing->problem, &setup, err));
    nq_pool_config others = {
        .problem = &listing->problem, .setup = setup, .threads = threads - 1, .context = listing, .work = keep_filling};
    if (threads > 1)
        nq_pool_start(&listing->pool, &others, NULL); /* if the system allows no thread, the caller does it all */
    return NQ_OK;
}

nq_status nq_listing_start(nq_listing **listing, const nq_listing_config *config, nq_error *err)
{
    const nq_board *board = &config->board;
    nq_problem problem;
    nq_choices choices = {.depth = depth_of_prefixes(board), .listed = true, .unique = config->unique};
    NQ_TRY(nq_problem_define(&problem, board, choices, err));
    int threads = problem.depth ? NQ_MIN(NQ_MAX(config->threads, 1), NQ_MOST_POOL_THREADS) : 1;
    size_t slot_count = (size_t)threads * SLOTS_OF_A_THREAD;
    nq_listing *made = calloc(1, sizeof *made + slot_count * sizeof *made->slots);
    if (!made)
        return nq_fail_memory(err);
    made->problem = problem;
    made->slot_count = slot_count;
    made->upper_board = *board;
    if (config->unique) /* with the first queen further right, the mirror image is less */
        made->upper_board.allowed[0] &= nq_low_bits((board->n + 1) / 2);
    pthread_mutex_init(&made->mutex, NULL);
    pthread_cond_init(&made->has_room, NULL);
    pthread_cond_init(&made->has_batch, NULL);
    nq_status status = start_threads(made, config->kernel, threads, err);
    if (status == NQ_OK)
        *listing = made;
    else
        nq_listing_close(made);
    return status;
}

nq_status nq_listing_next(nq_listing *listing, nq_batch *batch, nq_error *err)
{
    if (!listing || !batch)
        return nq_fail(err, NQ_ERR_INPUT, "nq_listing_next needs a listing and a place for the batch");
    pthread_mutex_lock(&listing->mutex);
    slot *s = &listing->slots[listing->oldest % listing->slot_count];
    if (listing->is_reading && s->batch.is_last) {
        s->batch.count = 0;
    } else if (listing->is_reading && !s->has_failed) {
        s->is_ready = false;
        s = &listing->slots[++listing->oldest % listing->slot_count];
        pthread_cond_signal(&listing->has_room);
    }
    while (!s->is_ready)
        if (!fill_next(listing, listing->counter))
            pthread_cond_wait(&listing->has_batch, &listing->mutex);
    pthread_mutex_unlock(&listing->mutex);
    listing->is_reading = true;
    if (s->has_failed) /* nothing else can stop a counter here */
        return nq_fail_memory(err);
    *batch = s->batch;
    return NQ_OK;
}

void nq_listing_close(nq_listing *listing)
{
    if (!listing)
        return;
    if (listing->pool)
        nq_pool_cancel(listing->pool);
    pthread_mutex_lock(&listing->mutex);
    listing->has_ended = true;
    pthread_cond_broadcast(&listing->has_room);
    pthread_mutex_unlock(&listing->mutex);
    nq_pool_finish(listing->pool, NULL);
    nq_counter_free(listing->counter);
    for (size_t i = 0; i < listing->slot_count; i++)
        free(listing->slots[i].solutions);
    pthread_cond_destroy(&listing->has_batch);
    pthread_cond_destroy(&listing->has_room);
    pthread_mutex_destroy(&listing->mutex);
    free(listing);
}
