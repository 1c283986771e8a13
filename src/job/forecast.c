#include "job/forecast.h"

#include <math.h>
#include <pthread.h>

#include "base/clock.h"
#include "core/plan.h"
#include "core/pool.h"

enum { STEPS = 3, SPREAD_STEPS = 2, DESCENTS = 200000 };

/* Where tables take that long, a step hardly feels the cold caches and the lazy tables of a first one. */
static const double LONG_TABLES_S = 0.05, SHOW_EVERY_S = 0.25, SHORTEST_S = 0.1;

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

/* Tables that took long, and that serve a whole stretch, are used for steps that lie far apart, and so differ most. */
static nq_status time_spread_steps(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_range around,
                                   double *unit_s, nq_error *err)
{
    uint64_t seed = unit, units = nq_range_size(around);
    for (int step = 0; step < SPREAD_STEPS; step++) {
        uint64_t offset = (unit - around.begin + step * units / SPREAD_STEPS) % units;
        nq_start start = nq_plan_locate(plan, around.begin + offset);
        double step_s = 0;
        NQ_TRY(nq_counter_seek(counter, &start, err));
        NQ_TRY(time_steps(counter, 1, &(uint64_t){units - offset}, &seed, &step_s, err));
        *unit_s += step_s / SPREAD_STEPS;
    }
    return NQ_OK;
}

static nq_status time_sample(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_range around, nq_times *times,
                             nq_error *err)
{
    nq_start start = nq_plan_locate(plan, unit);
    uint64_t seed = unit, left = around.end - unit;
    double began_s = nq_thread_cpu_s();
    NQ_TRY(nq_counter_seek(counter, &start, err));
    *times = (nq_times){.tables_s = nq_thread_cpu_s() - began_s};
    if (times->tables_s >= LONG_TABLES_S && nq_problem_spec(&plan->problem)->sharing)
        return time_spread_steps(counter, plan, unit, around, &times->unit_s, err);
    if (times->tables_s < LONG_TABLES_S) /* this time stands only if there is no further unit */
        NQ_TRY(time_steps(counter, 1, &left, &seed, &times->unit_s, err));
    return time_steps(counter, STEPS, &left, &seed, &times->unit_s, err);
}

nq_status nq_sample_times(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_times *times, nq_error *err)
{
    const uint64_t *stretch = plan->stretch_begin + nq_plan_stretch(plan, unit);
    return time_sample(counter, plan, unit, (nq_range){stretch[0], stretch[1]}, times, err);
}

typedef struct {
    const nq_forecast_request *request;
    double began_s;
    pthread_mutex_t mutex; /* guards the rest */
    nq_samples samples;
    uint64_t begun;
    double spent_s; /* on the samples that are done */
} forecaster;

/* A sample is begun if one of the usual length would end in time. Whether this one is dear plays no part: to leave
 * those out would make the forecast too small. */
static bool choose_sample(forecaster *f, nq_sample *sample)
{
    pthread_mutex_lock(&f->mutex);
    nq_forecast so_far = nq_samples_forecast(&f->samples);
    double until_s = f->request->until_s;
    if (so_far.samples >= NQ_LEAST_SAMPLES)
        until_s = fmin(until_s, f->began_s + fmax(2 * so_far.cpu_s / f->request->threads, SHORTEST_S));
    bool chosen = f->begun < NQ_LEAST_SAMPLES || nq_now_s() + f->spent_s / fmax((double)so_far.samples, 1) < until_s;
    if (chosen) {
        *sample = nq_samples_next(&f->samples);
        f->begun++;
    }
    pthread_mutex_unlock(&f->mutex);
    return chosen;
}

static nq_status keep_sampling(void *context, int thread, nq_counter *counter, nq_error *err)
{
    (void)thread;
    forecaster *f = context;
    for (nq_sample sample; choose_sample(f, &sample);) {
        double began_s = nq_now_s();
        nq_times times;
        NQ_TRY(time_sample(counter, f->request->plan, sample.unit, sample.around, &times, err));
        pthread_mutex_lock(&f->mutex);
        nq_samples_add(&f->samples, sample, times);
        f->spent_s += nq_now_s() - began_s;
        pthread_mutex_unlock(&f->mutex);
    }
    return NQ_OK;
}

static nq_status sample_on_all_threads(forecaster *f, nq_error *err)
{
    const nq_forecast_request *request = f->request;
    /* No teams, as each thread samples a stretch of its own. */
    nq_pool_config config = {.problem = &request->plan->problem,
                             .setup = request->setup,
                             .threads = request->threads,
                             .context = f,
                             .work = keep_sampling};
    nq_pool *pool;
    NQ_TRY(nq_pool_start(&pool, &config, err));
    while (!nq_pool_wait(pool, fmin(SHOW_EVERY_S, request->deadline_s - nq_now_s())) &&
           nq_now_s() < request->deadline_s) {
        pthread_mutex_lock(&f->mutex);
        nq_forecast so_far = nq_samples_forecast(&f->samples);
        pthread_mutex_unlock(&f->mutex);
        if (request->show)
            request->show(request->context, &so_far);
    }
    nq_pool_cancel(pool);
    return nq_pool_finish(pool, err);
}

nq_status nq_forecast_run(const nq_forecast_request *request, nq_forecast *forecast, nq_error *err)
{
    forecaster f = {.request = request, .began_s = nq_now_s(), .mutex = PTHREAD_MUTEX_INITIALIZER};
    if (!nq_samples_create(&f.samples, request->plan, request->wanted, request->seed))
        return nq_fail_memory(err);
    nq_status status = sample_on_all_threads(&f, err);
    *forecast = nq_samples_forecast(&f.samples);
    nq_samples_free(&f.samples);
    return status;
}

double nq_forecast_solutions(const nq_problem *problem)
{
    /* A small board needs fewer descents, and all of them would take longer than listing its solutions. */
    int n = problem->board.n, descents = (int)NQ_MIN(UINT64_C(64) << n, DESCENTS);
    return nq_board_estimate(&problem->board, n, descents, NULL) / (problem->least_only ? 8 : 1);
}
