#include "mpi/main_thread.h"

#include <math.h>

#include "mpi/world.h"
#include "os/awake_clock.h"
#include "os/helper.h"

static const double ATTEND_EVERY_S = 0.01, ALONE_EVERY_S = 0.2, UNTIL_RUNG_S = 60;

/* A thread that waits in a system call uses next to no CPU time, whichever call it is: a network file system only wakes
 * it now and then to repeat a request. So the job is moving whenever its thread has used this much more. */
static const double MOVING_CPU_S = 0.01;

/* A round on its way to the main thread, and what came of it. */
typedef struct {
    const nq_round *round;
    double *cpu_s;
    nq_error *err;
    nq_status status;
} pending_round;

static struct {
    bool serving;
    pthread_t thread;
    nq_bell wake_main, wake_job;
    pending_round *_Atomic pending;

    nq_errand errand;
    void (*job)(void *context);
    void *context;

    _Atomic clockid_t job_clock; /* the CPU time of the job's thread */
    nq_awake_clock clock;
    double moved_s, moved_cpu_s; /* clock and job_clock when the job was last seen to move */
} main_thread;

static void run_job(void)
{
    clockid_t clock;
    if (!pthread_getcpuclockid(pthread_self(), &clock))
        main_thread.job_clock = clock;
    main_thread.job(main_thread.context);
}

/* How long ago the job last moved. Its clock jumps when its thread begins and ends, which counts as moving too. */
static double job_stuck_s(void)
{
    double now_s = nq_awake_s(&main_thread.clock), cpu_s = nq_read_clock_s(main_thread.job_clock);
    if (fabs(cpu_s - main_thread.moved_cpu_s) > MOVING_CPU_S) {
        main_thread.moved_s = now_s;
        main_thread.moved_cpu_s = cpu_s;
    }
    return now_s - main_thread.moved_s;
}

nq_status nq_main_thread_serve(const nq_patience *patience, void (*job)(void *context), void *context, nq_error *err)
{
    double most_stuck_s = NQ_DISK_PATIENCE * patience->silence_s;
    main_thread.serving = true;
    main_thread.thread = pthread_self();
    main_thread.job = job;
    main_thread.context = context;
    nq_bell_init(&main_thread.wake_main);
    nq_bell_init(&main_thread.wake_job);
    nq_errand_start(&main_thread.errand, run_job, &main_thread.wake_main);
    while (main_thread.errand.under_way) {
        pending_round *p = main_thread.pending;
        if (p) {
            p->status = nq_master_conduct(p->round, p->cpu_s, p->err);
            main_thread.moved_s = nq_awake_s(&main_thread.clock);
            main_thread.pending = NULL;
            nq_bell_ring(&main_thread.wake_job);
        }
        nq_master_attend(patience->stop);
        if (job_stuck_s() > most_stuck_s) {
            nq_world_break();
            return nq_fail(err, NQ_ERR_SYSTEM, "rank 0 has waited %g s for a disk or an input that does not answer",
                           most_stuck_s);
        }
        nq_bell_wait(&main_thread.wake_main, nq_world_size() > 1 ? ATTEND_EVERY_S : ALONE_EVERY_S);
    }
    return NQ_OK;
}

nq_status nq_main_thread_conduct(const nq_round *round, double *cpu_s, nq_error *err)
{
    if (!main_thread.serving || pthread_equal(pthread_self(), main_thread.thread))
        return nq_master_conduct(round, cpu_s, err);
    pending_round p = {round, cpu_s, err, NQ_OK};
    main_thread.pending = &p;
    nq_bell_ring(&main_thread.wake_main);
    while (main_thread.pending)
        nq_bell_wait(&main_thread.wake_job, UNTIL_RUNG_S);
    return p.status;
}
