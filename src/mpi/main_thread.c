#include "mpi/main_thread.h"

#include "mpi/world.h"
#include "os/errand.h"

static const double ATTEND_EVERY_S = 0.01, UNTIL_RUNG_S = 60;

/* A round on its way to the main thread, and what came of it. */
typedef struct {
    const nq_round *round;
    double *cpu_s;
    nq_error *err;
    nq_status status;
} handover;

static struct {
    bool serving;
    pthread_t thread;
    nq_bell wake_main, wake_job;
    handover *_Atomic pending;

    nq_errand errand;
    nq_status (*job)(void *context, nq_error *err);
    void *context;
    nq_error *err;
    nq_status status;
} main_thread;

static void run_job(void)
{
    main_thread.status = main_thread.job(main_thread.context, main_thread.err);
}

nq_status nq_main_thread_serve(nq_stop *stop, nq_status (*job)(void *context, nq_error *err), void *context,
                               nq_error *err)
{
    main_thread.serving = true;
    main_thread.thread = pthread_self();
    main_thread.job = job;
    main_thread.context = context;
    main_thread.err = err;
    nq_bell_init(&main_thread.wake_main);
    nq_bell_init(&main_thread.wake_job);
    nq_errand_start(&main_thread.errand, run_job, &main_thread.wake_main);
    while (main_thread.errand.under_way) {
        handover *h = main_thread.pending;
        if (h) {
            h->status = nq_master_conduct(h->round, h->cpu_s, h->err);
            main_thread.pending = NULL;
            nq_bell_ring(&main_thread.wake_job);
        }
        nq_master_attend(stop);
        nq_bell_wait(&main_thread.wake_main, nq_world_size() > 1 ? ATTEND_EVERY_S : UNTIL_RUNG_S);
    }
    return main_thread.status;
}

nq_status nq_main_thread_conduct(const nq_round *round, double *cpu_s, nq_error *err)
{
    if (!main_thread.serving || pthread_equal(pthread_self(), main_thread.thread))
        return nq_master_conduct(round, cpu_s, err);
    handover h = {round, cpu_s, err, NQ_OK};
    main_thread.pending = &h;
    nq_bell_ring(&main_thread.wake_main);
    while (main_thread.pending)
        nq_bell_wait(&main_thread.wake_job, UNTIL_RUNG_S);
    return h.status;
}
