#include "os/parallel.h"

#include <pthread.h>

#include "base/numbers.h"

enum { MOST_THREADS = 16, CALLS_WORTH_A_THREAD = 4, STACK_BYTES = 1 << 20 };

typedef struct {
    size_t count;
    nq_file_work work;
    void *context;

    pthread_mutex_t mutex; /* guards the rest */
    size_t next, failed;
    nq_status status;
    nq_error error;
} batch;

static void *take_turns(void *argument)
{
    batch *b = argument;
    pthread_mutex_lock(&b->mutex);
    while (b->next < b->count && b->status == NQ_OK) {
        size_t index = b->next++;
        pthread_mutex_unlock(&b->mutex);
        nq_error error = {""};
        nq_status status = b->work(index, b->context, &error);
        pthread_mutex_lock(&b->mutex);
        if (status != NQ_OK && (b->status == NQ_OK || index < b->failed)) {
            b->failed = index;
            b->status = status;
            b->error = error;
        }
    }
    pthread_mutex_unlock(&b->mutex);
    return NULL;
}

nq_status nq_in_parallel(size_t count, nq_file_work work, void *context, nq_error *err)
{
    batch b = {.count = count, .work = work, .context = context, .mutex = PTHREAD_MUTEX_INITIALIZER};
    pthread_t helpers[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t started = 0;
    while (started + 1 < NQ_MIN(count / CALLS_WORTH_A_THREAD, MOST_THREADS) &&
           !pthread_create(&helpers[started], &attributes, take_turns, &b))
        started++;
    pthread_attr_destroy(&attributes);
    take_turns(&b);
    while (started)
        pthread_join(helpers[--started], NULL);
    pthread_mutex_destroy(&b.mutex);
    return b.status == NQ_OK ? NQ_OK : nq_fail(err, b.status, "%s", b.error.message);
}
