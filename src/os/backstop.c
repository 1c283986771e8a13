#include "os/backstop.h"

#include <math.h>
#include <pthread.h>

#include "os/clock.h"

static const double PATIENCE_S = 1, LOOK_EVERY_S = 0.05;

static struct {
    nq_stop *stop;
    void (*give_up)(void *context);
    void *context;
} backstop;

static void *keep_looking(void *unused)
{
    while (!nq_stop_gives_up(backstop.stop, backstop.stop->progress_s, PATIENCE_S))
        nq_sleep(fmin(nq_stop_check_limit(backstop.stop), LOOK_EVERY_S));
    backstop.give_up(backstop.context);
    return unused;
}

nq_status nq_backstop_start(nq_stop *stop, void (*give_up)(void *context), void *context, nq_error *err)
{
    if (backstop.stop)
        return NQ_OK;
    backstop.stop = stop;
    backstop.give_up = give_up;
    backstop.context = context;
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_looking, NULL))
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start the thread that keeps the time limit");
    pthread_detach(thread);
    return NQ_OK;
}
