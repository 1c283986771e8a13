#include "job/forecast.h"

#include <math.h>
#include <pthread.h>

#include "base/clock.h"
#include "core/plan.h"
#include "core/pool.h"

enum { STEPS = 3, DESCENTS = 200000 };

/* Where tables take that long, a step hardly feels the cold caches and the lazy tables of a first one. */
static const double LONG_TABLES_S = 0.05, SHOW_EVERY_S = 0.25;

static const double STEPPING_S = 4;

/* Takes so many steps, as far as `left` units allow. Returns the time of one unit through *unit_s, if it took any. */
static nq_status time_steps(nq_counter *counter, int steps, uint64_t *left, uint64_t *seed, double *unit_s,
                            nq_error *err)
{
    nq_sampling sampling = {.seed = nq_random(seed, UINT64_MAX), .clock_s = nq_thread_cpu_s};
    double began_s = nq_thread_cpu_s();
    for (; steps && sampling.units < *left; steps--)
        NQ_TRY(nq_counter_sample(counter, *left - sampling.units, &sampling, err));
    if (sampling.units)
        *unit_s = (nq_thread_cpu_s() - began_s + sampling.skipped_s) / (double)sampling.units;
    *left -= sampling.units;
    return NQ_OK;
}

/* Tables that took long, and that serve a whole stretch, are used for steps from all over it. On the largest boards
 * even a step takes many seconds, and there it takes fewer. */
static nq_status time_spread_steps(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_cost *cost,
                                   nq_error *err)
{
    static const uint64_t quarters[] = {0, 2, 1, 3};
    const uint64_t *stretch = plan->stretch_begin + nq_plan_stretch(plan, unit);
    uint64_t seed = unit, units = stretch[1] - stretch[0];
    double sum_s = 0, until_s = nq_thread_cpu_s() + fmax(cost->tables_s, STEPPING_S);
    for (size_t step = 0; step < NQ_LENGTH(quarters) && nq_thread_cpu_s() < until_s; step++) {
        nq_start start = nq_plan_locate(plan, stretch[0] + (unit - stretch[0] + quarters[step] * units / 4) % units);
        double step_s = 0;
        NQ_TRY(nq_counter_seek(counter, &start, err));
        NQ_TRY(time_steps(counter, 1, &(uint64_t){stretch[1] - start.unit}, &seed, &step_s, err));
        sum_s += step_s;
        cost->unit_s = sum_s / (double)(step + 1);
    }
    return NQ_OK;
}

nq_status nq_sample_cost(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_cost *cost, nq_error *err)
{
    nq_start start = nq_plan_locate(plan, unit);
    uint64_t seed = unit, left = plan->stretch_begin[nq_plan_stretch(plan, unit) + 1] - unit;
    double began_s = nq_thread_cpu_s();
    NQ_TRY(nq_counter_seek(counter, &start, err));
    *cost = (nq_cost){.tables_s = nq_thread_cpu_s() - began_s};
    if (cost->tables_s >= LONG_TABLES_S && nq_problem_spec(&plan->problem)->sharing)
        return time_spread_steps(counter, plan, unit, cost, err);
    if (cost->tables_s < LONG_TABLES_S) /* this time stands only if the stretch has no further unit */
        NQ_TRY(time_steps(counter, 1, &left, &seed, &cost->unit_s, err));
    return time_steps(counter, STEPS, &left, &seed, &cost->unit_s, err);
}

typedef struct {
    const nq_forecast_request *request;
    double began_s;
    pthread_mutex_t mutex; /* guards the samples */
    nq_samples samples;
} forecaster;

/* A run that is short gets about as much time as it would take itself. */
static bool choose_sample(forecaster *f, nq_sample *sample)
{
    pthread_mutex_lock(&f->mutex);
    nq_forecast so_far = nq_samples_forecast(&f->samples);
    double seconds = f->request->seconds;
    if (so_far.covers_all)
        seconds = fmin(seconds, fmax(2 * so_far.cpu_s / f->request->threads, 0.1));
    bool chosen = nq_samples_next(&f->samples, f->began_s + seconds - nq_now_s(), sample);
    pthread_mutex_unlock(&f->mutex);
    return chosen;
}

static nq_status take_sample(nq_counter *counter, const nq_plan *plan, nq_sample *sample, nq_error *err)
{
    const uint64_t *stretch = plan->stretch_begin + nq_plan_stretch(plan, sample->unit);
    double began_s = nq_now_s();
    nq_cost cost;
    NQ_TRY(nq_sample_cost(counter, plan, sample->unit, &cost, err));
    sample->unit_s = cost.unit_s + cost.tables_s / (double)(stretch[1] - stretch[0]);
    sample->alone_s = cost.unit_s + cost.tables_s;
    sample->spent_s = nq_now_s() - began_s;
    return NQ_OK;
}

/* A sample that is begun is always finished: to drop those that outlast the time would drop the dearest. */
static nq_status keep_sampling(void *context, int thread, nq_counter *counter, nq_error *err)
{
    (void)thread;
    forecaster *f = context;
    for (nq_sample sample; choose_sample(f, &sample);) {
        NQ_TRY(take_sample(counter, f->request->plan, &sample, err));
        pthread_mutex_lock(&f->mutex);
        nq_samples_add(&f->samples, &sample);
        pthread_mutex_unlock(&f->mutex);
    }
    return NQ_OK;
}

nq_status nq_forecast_run(const nq_forecast_request *request, nq_forecast *forecast, nq_error *err)
{
    *forecast = (nq_forecast){.covers_all = true};
    if (!request->plan->units)
        return NQ_OK;
    forecaster f = {.request = request, .began_s = nq_now_s(), .mutex = PTHREAD_MUTEX_INITIALIZER};
    nq_samples_init(&f.samples, request->plan);
    /* No teams, as each thread samples a stretch of its own. */
    nq_pool_config config = {.problem = &request->plan->problem,
                             .setup = request->setup,
                             .threads = request->threads,
                             .context = &f,
                             .work = keep_sampling};
    nq_pool *pool;
    NQ_TRY(nq_pool_start(&pool, &config, err));
    for (bool ended = false; !ended;) {
        ended = nq_pool_wait(pool, SHOW_EVERY_S);
        pthread_mutex_lock(&f.mutex);
        *forecast = nq_samples_forecast(&f.samples);
        pthread_mutex_unlock(&f.mutex);
        if (request->show && !ended)
            request->show(request->context, forecast, nq_now_s() - f.began_s);
    }
    return nq_pool_finish(pool, err);
}

double nq_forecast_solutions(const nq_problem *problem)
{
    /* A small board needs fewer descents, and all of them would take longer than listing its solutions. */
    int n = problem->board.n, descents = (int)NQ_MIN(UINT64_C(64) << n, DESCENTS);
    return nq_board_estimate(&problem->board, n, descents, NULL) / (problem->least_only ? 8 : 1);
}
