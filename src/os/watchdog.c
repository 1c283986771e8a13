#include "os/watchdog.h"

#include <pthread.h>

#include "os/awake_clock.h"

static const double STOPPING_TIMEOUT_S = 1, LOOK_EVERY_S = 0.25, STOPPING_LOOK_EVERY_S = 0.05;

/* A thread that waits in a system call uses next to no CPU time, whichever call it is: a network file system only wakes
 * it now and then to repeat a request. So a call is moving whenever its thread has used this much more. */
static const double MOVING_CPU_S = 0.01;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER; /* guards the list of calls */
static nq_timed_call *calls;

void nq_watchdog_begin_call(nq_timed_call *call, const char *waits_for)
{
    *call = (nq_timed_call){.waits_for = waits_for};
    pthread_getcpuclockid(pthread_self(), &call->cpu_clock);
    pthread_mutex_lock(&mutex);
    call->next = calls;
    calls = call;
    pthread_mutex_unlock(&mutex);
}

void nq_watchdog_end_call(nq_timed_call *call)
{
    pthread_mutex_lock(&mutex);
    nq_timed_call **link = &calls;
    while (*link != call)
        link = &(*link)->next;
    *link = call->next;
    pthread_mutex_unlock(&mutex);
}

/* Adds the time since the last look to each call that has not moved, and fails if one is over the limit. */
static nq_status check_calls(double elapsed_s, double limit_s, nq_error *err)
{
    nq_status status = NQ_OK;
    pthread_mutex_lock(&mutex);
    for (nq_timed_call *call = calls; call; call = call->next) {
        double cpu_s = nq_read_clock_s(call->cpu_clock);
        call->hung_s += elapsed_s;
        if (cpu_s - call->cpu_s > MOVING_CPU_S) {
            call->cpu_s = cpu_s;
            call->hung_s = 0;
        }
        if (call->waits_for && call->hung_s > limit_s)
            status = nq_fail(err, NQ_ERR_SYSTEM, "%s has not answered for %g s", call->waits_for, limit_s);
    }
    pthread_mutex_unlock(&mutex);
    return status;
}

static nq_status keep_watch(nq_stop *stop, double hang_limit_s, nq_error *err)
{
    nq_awake_clock clock = {0};
    for (double looked_s = nq_awake_s(&clock);;) {
        double until_limit_s = nq_stop_check_limit(stop);
        nq_sleep(fmin(until_limit_s, stop->requested ? STOPPING_LOOK_EVERY_S : LOOK_EVERY_S));
        if (nq_stop_gives_up(stop, stop->progress_s, STOPPING_TIMEOUT_S))
            return nq_fail(err, NQ_STOPPED,
                           "not waiting any longer for a disk, an input or a rank that does not answer");
        double now_s = nq_awake_s(&clock);
        NQ_TRY(check_calls(now_s - looked_s, hang_limit_s, err));
        looked_s = now_s;
    }
}

static void *run_watchdog(void *argument)
{
    const nq_watchdog_config *config = argument;
    nq_error why;
    nq_status status = keep_watch(config->stop, config->hang_limit_s, &why);
    config->end_job(config->context, status, why.message);
    return NULL;
}

nq_status nq_watchdog_start(nq_watchdog_config config, nq_error *err)
{
    static nq_watchdog_config kept;
    kept = config;
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_watchdog, &kept))
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot start the thread that keeps the time limit");
    pthread_detach(thread);
    return NQ_OK;
}
