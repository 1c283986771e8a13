#include "os/helper.h"

void nq_bell_init(nq_bell *bell)
{
    nq_monitor_init(&bell->monitor);
    bell->rung = false;
}

void nq_bell_ring(nq_bell *bell)
{
    pthread_mutex_lock(&bell->monitor.mutex);
    bell->rung = true;
    pthread_mutex_unlock(&bell->monitor.mutex);
    pthread_cond_signal(&bell->monitor.changed);
}

void nq_bell_wait(nq_bell *bell, double most_s)
{
    pthread_mutex_lock(&bell->monitor.mutex);
    if (!bell->rung)
        nq_monitor_wait(&bell->monitor, most_s);
    bell->rung = false;
    pthread_mutex_unlock(&bell->monitor.mutex);
}

static void *run_errand(void *argument)
{
    nq_errand *errand = argument;
    nq_bell *bell = errand->bell; /* the errand may be used again as soon as it is no longer under way */
    errand->work();
    errand->under_way = false;
    nq_bell_ring(bell);
    return NULL;
}

void nq_errand_start(nq_errand *errand, void (*work)(void), nq_bell *bell)
{
    errand->work = work;
    errand->bell = bell;
    errand->under_way = true;
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_errand, errand))
        run_errand(errand);
    else
        pthread_detach(thread);
}
