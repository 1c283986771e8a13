#include "run/work/forecast.h"

#include <math.h>

#include "os/clock.h"

enum { LEAST_SAMPLES = 8, WARM_STEPS = 6, DESCENTS = 200000 };

/* A step that long hardly feels the cold caches and the lazy tables of a first one. */
static const double LONG_STEP_S = 0.05;

nq_status nq_sample_cost(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_cost *cost, nq_error *err)
{
    nq_start start = nq_plan_locate(plan, unit);
    uint64_t seed = unit;
    double left = (double)(plan->stretch_begin[nq_plan_stretch(plan, unit) + 1] - unit), began_s = nq_thread_cpu_s();
    NQ_TRY(nq_counter_seek(counter, &start, err));
    double sought_s = nq_thread_cpu_s(), first_units, warm_units = 0;
    NQ_TRY(nq_counter_sample(counter, (uint64_t)left, &seed, &first_units, err));
    double stepped_s = nq_thread_cpu_s(), first_s = stepped_s - sought_s;
    *cost = (nq_cost){first_s / first_units, sought_s - began_s};
    left -= first_units;
    for (int i = 0; i < WARM_STEPS && first_s < LONG_STEP_S && left - warm_units >= 1; i++) {
        double units;
        NQ_TRY(nq_counter_sample(counter, (uint64_t)(left - warm_units), &seed, &units, err));
        warm_units += units;
    }
    if (warm_units > 0)
        cost->unit_s = (nq_thread_cpu_s() - stepped_s) / warm_units;
    return NQ_OK;
}

/* Steps of the golden ratio cover the units evenly whenever they stop, so the margin, which takes the samples for
 * independent ones, errs on the wide side. */
static nq_status take_samples(nq_counter *counter, const nq_plan *plan, double seconds, nq_forecast *f, nq_error *err)
{
    double began_s = nq_now_s(), sum = 0, squares = 0;
    for (uint64_t fraction = UINT64_C(1) << 63;; fraction += UINT64_C(0x9e3779b97f4a7c15)) {
        uint64_t unit = (uint64_t)((nq_u128)fraction * plan->units >> 64);
        const uint64_t *stretch = plan->stretch_begin + nq_plan_stretch(plan, unit);
        nq_cost cost;
        NQ_TRY(nq_sample_cost(counter, plan, unit, &cost, err));
        double whole_s = (cost.unit_s + cost.tables_s / (double)(stretch[1] - stretch[0])) * (double)plan->units;
        double samples = (double)++f->samples;
        sum += whole_s;
        squares += whole_s * whole_s;
        f->cpu_s = sum / samples;
        f->margin_s = 2 * sqrt(fmax(squares / samples - f->cpu_s * f->cpu_s, 0) / fmax(samples - 1, 1));
        f->tail_s = fmax(f->tail_s, cost.unit_s + cost.tables_s);
        if (f->samples >= LEAST_SAMPLES && nq_now_s() - began_s > fmin(seconds, fmax(2 * f->cpu_s, 0.1)))
            return NQ_OK;
    }
}

nq_status nq_forecast_run(const nq_plan *plan, const nq_setup *setup, double seconds, nq_forecast *forecast,
                          nq_error *err)
{
    *forecast = (nq_forecast){0};
    if (!plan->units)
        return NQ_OK;
    nq_counter *counter;
    NQ_TRY(nq_counter_create(&counter, &plan->problem, setup, err));
    nq_status status = take_samples(counter, plan, seconds, forecast, err);
    nq_counter_free(counter);
    return status;
}

double nq_forecast_solutions(const nq_problem *problem)
{
    return nq_board_estimate(&problem->board, problem->board.n, DESCENTS, NULL) / (problem->least_only ? 8 : 1);
}
