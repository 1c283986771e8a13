#include "core/watch.h"

#include <pthread.h>
#include <time.h>

enum { SECOND_NS = 1000000000, INTERVAL_NS = SECOND_NS / 10 };

typedef struct {
    nq_watched_work work;
    void *argument;
    atomic_bool cancel;
    nq_meter meter;

    pthread_mutex_t mutex; /* guards the rest */
    pthread_cond_t ended;
    bool has_ended;
    nq_status status;
} watched;

static void *do_work(void *argument)
{
    watched *w = argument;
    nq_status status = w->work(w->argument, &w->cancel, &w->meter);
    pthread_mutex_lock(&w->mutex);
    w->status = status;
    w->has_ended = true;
    pthread_cond_signal(&w->ended);
    pthread_mutex_unlock(&w->mutex);
    return NULL;
}

/* Waits for one interval at most. */
static bool ends_soon(watched *w)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += (until.tv_nsec + INTERVAL_NS) / SECOND_NS;
    until.tv_nsec = (until.tv_nsec + INTERVAL_NS) % SECOND_NS;
    pthread_mutex_lock(&w->mutex);
    while (!w->has_ended && !pthread_cond_timedwait(&w->ended, &w->mutex, &until))
        continue;
    bool ended = w->has_ended;
    pthread_mutex_unlock(&w->mutex);
    return ended;
}

/* Below 1 even when all units are done, as the end may still be some way off. */
static double share_done(nq_meter *meter)
{
    uint64_t done = meter->done; /* first, as `all` is set before this grows */
    return (double)done / ((double)meter->all + 1);
}

static nq_status follow(watched *w, nq_watcher watcher, void *context, nq_error *err)
{
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, do_work, w);
    if (failure) {
        nq_error_set(err, failure, "cannot start a thread");
        return NQ_ERR_SYSTEM;
    }
    while (!w->cancel && !ends_soon(w))
        w->cancel = !watcher(share_done(&w->meter), context);
    pthread_join(thread, NULL);
    return w->cancel ? NQ_STOPPED : w->status;
}

nq_status nq_watch(nq_watched_work work, void *argument, nq_watcher watcher, void *context, nq_error *err)
{
    watched w = {.work = work, .argument = argument};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&w.ended, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&w.mutex, NULL);
    nq_status status = watcher(0, context) ? follow(&w, watcher, context, err) : NQ_STOPPED;
    pthread_mutex_destroy(&w.mutex);
    pthread_cond_destroy(&w.ended);
    if (status == NQ_OK)
        watcher(1, context);
    return status == NQ_STOPPED ? nq_fail(err, NQ_STOPPED, "the count was cancelled by its watcher") : status;
}
