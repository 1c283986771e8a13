#include "job/estimate.h"

#include <math.h>

#include "base/clock.h"
#include "core/kernels/dispatch.h"
#include "core/team.h"
#include "os/launch.h"
#include "os/memory_limit.h"

/* Smaller boards are over too soon to say how the time grows. */
enum { LEAST_BASE_N = 18 };

typedef struct {
    const nq_job *job;
    const nq_estimate_request *request;
    nq_setup setup;
    uint64_t memory_bytes; /* that this process may have */
    int n;                 /* that is being sampled */
} estimator;

/* Sampling threads work on different stretches, so each is a team by itself. */
static uint64_t sampler_bytes(const nq_problem *problem)
{
    return nq_threads_bytes(nq_needs_of(problem), 1);
}

/* 0 if not even one fits. More than one leave half of the memory free, as a login node has other users. */
static int threads_that_fit(const estimator *e, const nq_problem *problem)
{
    uint64_t each = sampler_bytes(problem);
    int threads = NQ_MIN(nq_topology_get()->cores, NQ_MAX_THREADS);
    while (threads && nq_rank_bytes(threads * each, threads, false) > e->memory_bytes / (threads > 1 ? 2 : 1))
        threads--;
    return threads;
}

static void show(void *context, const nq_forecast *so_far, double elapsed_s)
{
    const estimator *e = context;
    if (e->request->show)
        e->request->show(e->job->listener.context, e->n, so_far, elapsed_s);
}

/* With 0 seconds it only numbers the units. */
static nq_status sample(estimator *e, const nq_problem *problem, double seconds, nq_estimate *estimate, nq_error *err)
{
    nq_plan plan;
    NQ_TRY(nq_plan_create(&plan, problem, NULL, err));
    estimate->units = plan.units;
    estimate->sampled_n = e->n = problem->board.n;
    nq_forecast_request request = {&plan, e->setup, threads_that_fit(e, problem), seconds, show, e};
    nq_status status = seconds > 0 ? nq_forecast_run(&request, &estimate->forecast, err) : NQ_OK;
    show(e, NULL, 0);
    nq_plan_free(&plan);
    return status;
}

static nq_problem on_board_of(const nq_problem *problem, int n)
{
    nq_problem smaller = *problem;
    smaller.board = nq_board_empty(n);
    return smaller;
}

/* Odd and even boards differ, so the time is taken to grow in steps of two rows as it did in the last step that fits.
 */
static nq_status extrapolate(estimator *e, const nq_problem *problem, nq_estimate *estimate, nq_error *err)
{
    int n = problem->board.n, steps = 0;
    nq_problem base = *problem;
    while (!problem->restricted && base.board.n - 2 >= LEAST_BASE_N && !threads_that_fit(e, &base))
        base = on_board_of(problem, n - 2 * ++steps);
    if (!threads_that_fit(e, &base))
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "N=%d needs %s of memory for each thread, but there is only %s to sample it in", n,
                       nq_bytes_text((double)sampler_bytes(problem)).text, nq_bytes_text((double)e->memory_bytes).text);
    nq_problem before = on_board_of(problem, base.board.n - 2);
    nq_estimate low = {0}, high = {0};
    NQ_TRY(sample(e, problem, 0, estimate, err));
    NQ_TRY(sample(e, &before, e->request->seconds / 4, &low, err));
    NQ_TRY(sample(e, &base, e->request->seconds * 3 / 4, &high, err));
    const nq_forecast *a = &low.forecast, *b = &high.forecast;
    double growth = pow(b->cpu_s / a->cpu_s, steps);
    double margin = hypot((steps + 1) * b->margin_s / b->cpu_s, steps * a->margin_s / a->cpu_s);
    estimate->sampled_n = base.board.n;
    estimate->forecast = (nq_forecast){.cpu_s = b->cpu_s * growth,
                                       .margin_s = b->cpu_s * growth * margin,
                                       .tail_s = b->tail_s * growth * (double)high.units / (double)estimate->units,
                                       .samples = a->samples + b->samples};
    return NQ_OK;
}

nq_status nq_job_estimate(const nq_job *job, const nq_problem *problem, const nq_estimate_request *request,
                          nq_estimate *estimate, nq_error *err)
{
    uint64_t host = nq_host_memory_limit("");
    uint64_t process =
        nq_process_memory_limit() / 2; /* ulimit also counts addresses that are reserved and never used */
    estimator e = {job, request, {.cache_bytes = nq_topology_get()->cache_bytes}, NQ_MIN(host, process), 0};
    NQ_TRY(nq_kernel_choose(job->kernel, &e.setup.kernel, err));
    *estimate = (nq_estimate){.kernel = e.setup.kernel->name};
    double began_s = nq_now_s();
    NQ_TRY(threads_that_fit(&e, problem) ? sample(&e, problem, request->seconds, estimate, err)
                                         : extrapolate(&e, problem, estimate, err));
    estimate->sampling_s = nq_now_s() - began_s;
    return NQ_OK;
}
