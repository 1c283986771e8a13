#include "os/helper.h"

#include "base/monitor.h"
#include "os/watchdog.h"

static const double DUTY_EVERY_S = 0.01;

static nq_monitor monitor; /* guards `woken`, and `busy` and `discard` of every helper */
static bool woken;

/* Only the main thread has one. */
static _Thread_local struct {
    void (*call)(void *context);
    void *context;
} duty;

__attribute__((constructor)) static void init_monitor(void)
{
    nq_monitor_init(&monitor);
}

static nq_status make_call(const char *waits_for, nq_blocking_call *call, void *context, nq_error *err)
{
    nq_timed_call timed;
    nq_watchdog_begin_call(&timed, waits_for);
    nq_status status = call(context, err);
    nq_watchdog_end_call(&timed);
    return status;
}

static void *run_helper(void *argument)
{
    nq_helper *helper = argument;
    void *context = helper->context;
    helper->status = make_call(helper->waits_for, helper->call, context, &helper->error);

    pthread_mutex_lock(&monitor.mutex);
    void (*discard)(void *context) = helper->discard;
    helper->busy = false; /* from here on, the helper may be used again or freed */
    pthread_mutex_unlock(&monitor.mutex);
    if (discard)
        discard(context);
    nq_wake();
    return NULL;
}

void nq_helper_start(nq_helper *helper, const char *waits_for, nq_blocking_call *call, void *context)
{
    *helper = (nq_helper){.call = call, .context = context, .waits_for = waits_for, .busy = true};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_helper, helper))
        run_helper(helper);
    else
        pthread_detach(thread);
}

bool nq_helper_is_busy(const nq_helper *helper)
{
    pthread_mutex_lock(&monitor.mutex);
    bool busy = helper->busy;
    pthread_mutex_unlock(&monitor.mutex);
    return busy;
}

nq_status nq_helper_result(const nq_helper *helper, nq_error *err)
{
    if (nq_helper_is_busy(helper) || helper->status == NQ_OK)
        return NQ_OK;
    return nq_fail(err, helper->status, "%s", helper->error.message);
}

bool nq_helper_await(const nq_helper *helper)
{
    if (duty.call)
        duty.call(duty.context);
    if (nq_helper_is_busy(helper))
        nq_sleep_until_woken(DUTY_EVERY_S);
    return !nq_helper_is_busy(helper);
}

void nq_helper_abandon(nq_helper *helper, void (*discard)(void *context), void *context)
{
    pthread_mutex_lock(&monitor.mutex);
    bool busy = helper->busy;
    helper->discard = discard;
    pthread_mutex_unlock(&monitor.mutex);
    if (!busy)
        discard(context);
}

/* A call of nq_blocking, with the caller's own place for an error. */
typedef struct {
    nq_blocking_call *call;
    void *context;
    nq_error *err;
} step;

static nq_status take_step(void *context, nq_error *unused)
{
    (void)unused;
    const step *s = context;
    return s->call(s->context, s->err);
}

nq_status nq_blocking(nq_blocking_call *call, void *context, nq_error *err)
{
    static const char waits_for[] = "a disk or an input";
    if (!duty.call)
        return make_call(waits_for, call, context, err);
    nq_helper helper;
    step s = {call, context, err};
    nq_helper_start(&helper, waits_for, take_step, &s);
    while (!nq_helper_await(&helper))
        continue;
    return helper.status;
}

void nq_while_blocked(void (*call)(void *context), void *context)
{
    duty.call = call;
    duty.context = context;
}

void nq_sleep_until_woken(double most_s)
{
    pthread_mutex_lock(&monitor.mutex);
    if (!woken)
        nq_monitor_wait(&monitor, most_s);
    woken = false;
    pthread_mutex_unlock(&monitor.mutex);
}

void nq_wake(void)
{
    pthread_mutex_lock(&monitor.mutex);
    woken = true;
    pthread_cond_signal(&monitor.changed);
    pthread_mutex_unlock(&monitor.mutex);
}
