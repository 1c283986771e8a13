#include "os/watchdog.h"

#include <math.h>
#include <pthread.h>

#include "base/clock.h"

static const double TIMEOUT_S = 1, LOOK_EVERY_S = 0.05;

static struct {
    nq_stop *stop;
    void (*give_up)(void *context);
    void *context;
} watchdog;

static void *keep_looking(void *unused)
{
    while (!nq_stop_gives_up(watchdog.stop, watchdog.stop->progress_s, TIMEOUT_S))
        nq_sleep(fmin(nq_stop_check_limit(watchdog.stop), LOOK_EVERY_S));
    watchdog.give_up(watchdog.context);
    return unused;
}

nq_status nq_watchdog_start(nq_stop *stop, void (*give_up)(void *context), void *context, nq_error *err)
{
    if (watchdog.stop)
        return NQ_OK;
    watchdog.stop = stop;
    watchdog.give_up = give_up;
    watchdog.context = context;
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_looking, NULL))
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start the thread that keeps the time limit");
    pthread_detach(thread);
    return NQ_OK;
}
