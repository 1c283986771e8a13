#include "job/estimate.h"

#include <math.h>

#include "base/clock.h"
#include "core/kernels/dispatch.h"
#include "core/team.h"
#include "os/alarm.h"
#include "os/launch.h"
#include "os/memory_limit.h"

/* A first look at a small board, for this share of the time, shows which larger ones can be sampled in the rest. */
enum { FIRST_N = 18 };
static const double FIRST_SHARE = 0.03;

/* A sample of the split costs as much as so many units. Of a long unit it joins only a part, and then it costs about
 * one unit and so many seconds. */
static const double UNITS_IN_A_SAMPLE = 5, LONG_SAMPLE_S = 4;

/* The pace of a sample has about this standard deviation. A thread should have time for several, so that none outlasts
 * the limit. */
static const double SAMPLE_DEVIATION = 0.3, SAMPLES_OF_A_THREAD = 4;

/* What a smaller board adds to the margin. Caches and kernels favour some boards over others, the more so the more
 * they differ in N. And costs are less sure for a few families than for the sum of all. */
static const double MARGIN_OF_EACH_N = 0.03, MARGIN_OF_ONE_FAMILY = 0.6;

/* Beyond NQ_LEAST_MARGIN, a core of a shared machine has fast and slow spells. They add this much to the margin of an
 * estimate that is as short as one spell, and average out in a longer one. */
static const double MARGIN_OF_A_SPELL = 0.13, SPELL_S = 10;

/* Some units of a problem. Starts zeroed. */
typedef struct {
    nq_plan plan;
    nq_ranges units;
} workload;

typedef struct {
    const nq_job *job;
    const nq_estimate_request *request;
    nq_setup setup;
    uint64_t memory_bytes; /* that this process may have */
    double began_s;
    workload asked;
    const workload *sampled; /* at the moment */
} estimator;

static void workload_free(workload *w)
{
    nq_plan_free(&w->plan);
    nq_ranges_free(&w->units);
}

static int n_of(const workload *w)
{
    return w->plan.problem.board.n;
}

static double cost_of(const workload *w)
{
    return nq_ranges_cost(&w->units, &w->plan);
}

/* The cost of the units on which the time is spent: the mean of all, with each weighed by its cost. */
static double typical_unit_cost(const workload *w)
{
    const nq_plan *plan = &w->plan;
    double sum = 0;
    for (size_t i = 0; i < plan->stretches; i++)
        sum += nq_plan_unit_cost(plan, i) *
               nq_ranges_cost_in(&w->units, (nq_range){plan->stretch_begin[i], plan->stretch_begin[i + 1]}, plan);
    return sum / cost_of(w);
}

/* Sampling threads work on different stretches, so each is a team by itself. */
static uint64_t sampler_bytes(const workload *w)
{
    return nq_threads_bytes(nq_needs_of(&w->plan.problem), 1);
}

/* 0 if not even one fits. More than one leave half of the memory free, as a login node has other users. */
static int threads_that_fit(const estimator *e, const workload *w)
{
    uint64_t each = sampler_bytes(w);
    int threads = NQ_MIN(nq_topology_get()->cores, NQ_MAX_THREADS);
    while (threads && nq_rank_bytes(threads * each, threads, false) > e->memory_bytes / (threads > 1 ? 2 : 1))
        threads--;
    return threads;
}

/* What the margin gains, as a share, if the pace of that workload is taken for that of the one that was asked for. */
static double margin_of_scaling(const estimator *e, const workload *sampled)
{
    const workload *asked = &e->asked;
    if (sampled == asked)
        return 0;
    const nq_plan *plan = &asked->plan;
    double span = nq_plan_cost(plan, asked->units.items[0].begin, asked->units.items[asked->units.count - 1].end) /
                  nq_plan_cost(plan, 0, plan->units);
    return hypot(hypot(plan->cost_margin, sampled->plan.cost_margin),
                 hypot(MARGIN_OF_EACH_N * (n_of(asked) - n_of(sampled)), MARGIN_OF_ONE_FAMILY * (1 - span)));
}

/* From the forecast of the workload that is being sampled to that of the one that was asked for. */
static nq_forecast scaled(const estimator *e, nq_forecast f)
{
    double ratio = cost_of(&e->asked) / cost_of(e->sampled);
    double spells = fmax((nq_now_s() - e->began_s) / SPELL_S, 1);
    double of_the_core = hypot(NQ_LEAST_MARGIN, MARGIN_OF_A_SPELL / sqrt(spells));
    f.margin_s = ratio * hypot(f.margin_s, f.cpu_s * hypot(margin_of_scaling(e, e->sampled), of_the_core));
    f.cpu_s *= ratio;
    f.tail_s *= typical_unit_cost(&e->asked) / typical_unit_cost(e->sampled);
    return f;
}

static void show(void *context, const nq_forecast *so_far)
{
    const estimator *e = context;
    nq_forecast shown = scaled(e, *so_far);
    e->request->show(e->job->listener.context, n_of(&e->asked), &shown, nq_now_s() - e->began_s);
}

/* Leaves the estimate as it is if there is no time for enough samples. */
static nq_status sample(estimator *e, const workload *w, double until_s, nq_estimate *estimate, nq_error *err)
{
    nq_forecast_request request = {.plan = &w->plan,
                                   .wanted = &w->units,
                                   .setup = e->setup,
                                   .threads = threads_that_fit(e, w),
                                   .seed = nq_job_seed(e->job->name.text),
                                   .until_s = until_s,
                                   .deadline_s = e->request->deadline_s,
                                   .show = e->request->show ? show : NULL,
                                   .context = e};
    if (!request.threads)
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "N=%d needs %s of memory for each thread, but there is only %s to sample it in", n_of(w),
                       nq_bytes_text((double)sampler_bytes(w)).text, nq_bytes_text((double)e->memory_bytes).text);
    e->sampled = w;
    nq_forecast forecast;
    NQ_TRY(nq_forecast_run(&request, &forecast, err));
    if (forecast.samples >= NQ_LEAST_SAMPLES) {
        estimate->forecast = scaled(e, forecast);
        estimate->sampled_n = n_of(w);
    }
    return NQ_OK;
}

/* The margin, as a share, that sampling that workload for the rest of the time should give; or infinity. */
static double expected_margin(const estimator *e, const workload *w, double pace)
{
    double unit = typical_unit_cost(w), sample_s = pace * fmin(UNITS_IN_A_SAMPLE * unit, unit + LONG_SAMPLE_S);
    double of_a_thread = (e->request->until_s - nq_now_s()) / sample_s;
    int threads = of_a_thread < SAMPLES_OF_A_THREAD ? 0 : threads_that_fit(e, w);
    return threads ? hypot(2 * SAMPLE_DEVIATION / sqrt(of_a_thread * threads), margin_of_scaling(e, w)) : INFINITY;
}

/* Makes it all units of the problem that was asked for, on a board of another size. */
static nq_status plan_board(const estimator *e, int n, workload *w, nq_error *err)
{
    nq_problem problem = e->asked.plan.problem;
    problem.board = nq_board_empty(n);
    workload_free(w);
    NQ_TRY(nq_plan_create(&w->plan, &problem, NULL, err));
    return nq_ranges_add(&w->units, (nq_range){0, w->plan.units}) ? NQ_OK : nq_fail_memory(err);
}

/* Its pace is by the clock, as the threads of a busy machine have a core for only some of the time. */
static nq_status take_first_look(estimator *e, const workload *w, double *pace, nq_estimate *estimate, nq_error *err)
{
    double began_s = nq_now_s(), began_cpu_s = nq_process_cpu_s();
    NQ_TRY(sample(e, w, began_s + FIRST_SHARE * (e->request->until_s - began_s), estimate, err));
    double waiting = (nq_now_s() - began_s) * threads_that_fit(e, w) / (nq_process_cpu_s() - began_cpu_s);
    *pace = estimate->forecast.cpu_s / cost_of(&e->asked) * fmax(waiting, 1);
    return NQ_OK;
}

/* `smaller` is room for the workload of each smaller board in turn. */
static nq_status sample_best_board(estimator *e, workload *smaller, nq_estimate *estimate, nq_error *err)
{
    double until_s = e->request->until_s, pace = 0;
    NQ_TRY(plan_board(e, FIRST_N, smaller, err));
    NQ_TRY(take_first_look(e, smaller, &pace, estimate, err));
    if (!estimate->forecast.samples)
        return NQ_OK;
    double least = expected_margin(e, &e->asked, pace);
    int best_n = n_of(&e->asked);
    for (int n = FIRST_N; n < n_of(&e->asked); n++) {
        NQ_TRY(plan_board(e, n, smaller, err));
        double margin = expected_margin(e, smaller, pace);
        if (isinf(margin))
            break;
        best_n = margin < least ? n : best_n;
        least = fmin(least, margin);
    }
    if (isinf(least)) /* the first look has to do */
        return NQ_OK;
    if (best_n == n_of(&e->asked))
        return sample(e, &e->asked, until_s, estimate, err);
    NQ_TRY(plan_board(e, best_n, smaller, err));
    return sample(e, smaller, until_s, estimate, err);
}

static nq_status plan_asked(estimator *e, nq_error *err)
{
    nq_manifest manifest = *e->request->manifest;
    NQ_TRY(nq_plan_create(&e->asked.plan, &manifest.problem, nq_alarm_at(e->request->deadline_s), err));
    manifest.units = e->asked.plan.units;
    manifest.block_units = e->asked.plan.block_units;
    NQ_TRY(nq_manifest_check_sections(&manifest, err));
    const nq_ledger *ledger = e->request->ledger;
    if (ledger)
        NQ_TRY(nq_manifest_expect_units(ledger->directory.text, &ledger->manifest, &manifest, err));
    bool listed =
        ledger ? nq_ledger_missing(ledger, &e->asked.units) : nq_manifest_chosen_units(&manifest, &e->asked.units);
    return listed ? NQ_OK : nq_fail_memory(err);
}

/* NQ_STOPPED if the time is too short. */
static nq_status estimate_asked(estimator *e, nq_estimate *estimate, nq_error *err)
{
    NQ_TRY(plan_asked(e, err));
    estimate->units = e->asked.units.units;
    if (!estimate->units)
        return NQ_OK;
    workload smaller = {0};
    nq_status status = e->asked.plan.cost_margin > 0 && n_of(&e->asked) > FIRST_N
                           ? sample_best_board(e, &smaller, estimate, err)
                           : sample(e, &e->asked, e->request->until_s, estimate, err);
    workload_free(&smaller);
    return status == NQ_OK && !estimate->forecast.samples ? NQ_STOPPED : status;
}

static bool ignore_solutions(const uint8_t *solutions, size_t count, int n, void *context)
{
    (void)solutions, (void)count, (void)n, (void)context;
    return true;
}

nq_status nq_job_estimate(const nq_job *job, const nq_estimate_request *request, nq_estimate *estimate, nq_error *err)
{
    uint64_t addresses = nq_process_memory_limit() / 2; /* ulimit also counts those that are reserved and never used */
    estimator e = {.job = job,
                   .request = request,
                   .setup.cache_bytes = nq_topology_get()->cache_bytes,
                   .setup.sink = request->manifest->shards ? ignore_solutions : NULL,
                   .memory_bytes = NQ_MIN(nq_host_memory_limit(""), addresses),
                   .began_s = nq_now_s()};
    NQ_TRY(nq_kernel_choose(job->kernel, &e.setup.kernel, err));
    int n = request->manifest->problem.board.n;
    *estimate = (nq_estimate){.kernel = e.setup.kernel->name, .sampled_n = n};
    nq_status status = estimate_asked(&e, estimate, err);
    workload_free(&e.asked);
    estimate->sampling_s = nq_now_s() - e.began_s;
    if (request->show)
        request->show(job->listener.context, n, NULL, 0);
    if (status != NQ_STOPPED)
        return status;
    return nq_fail(err, NQ_ERR_INPUT, "%s was too short to time %d samples of N=%d; give a longer --time-limit",
                   nq_duration_text(estimate->sampling_s).text, NQ_LEAST_SAMPLES, n);
}
