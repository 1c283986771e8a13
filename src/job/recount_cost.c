#include "job/recount_cost.h"

#include <math.h>

#include "base/clock.h"
#include "core/kernels/dispatch.h"
#include "job/forecast.h"

/* All other ranks wait meanwhile. So it takes this share of the cost that it finds, within these limits, but always
 * times one unit. */
static const double TIMING_SHARE = 0.02, LEAST_TIMING_S = 0.01, MOST_TIMING_S = 2;
enum { MOST_TIMINGS = 256, MOST_TIMINGS_OF_A_UNIT = 2 };

typedef struct {
    const nq_plan *plan;
    const nq_ledger *run;
    const nq_ranges *todo;
    double counted_s; /* what the count of all those units took */
} costing;

/* What the count took for a range, by its shares of its records. */
static double counted_s(const nq_ledger *run, nq_range range)
{
    double sum_s = 0;
    for (size_t i = nq_ledger_record_from(run, range.begin);
         i < run->record_count && run->records[i].units.begin < range.end; i++) {
        nq_range units = run->records[i].units;
        sum_s += run->records[i].cpu_s * (double)nq_range_size(nq_range_overlap(range, units)) /
                 (double)nq_range_size(units);
    }
    return sum_s;
}

/* How likely a range is to be timed. What was dear to count is dear to recount; but a recount may also spend long on
 * units that the count ruled out at once. */
static double chance_of(const costing *c, nq_range range)
{
    double by_units = (double)nq_range_size(range) / (double)c->todo->units;
    return c->counted_s > 0 ? (by_units + counted_s(c->run, range) / c->counted_s) / 2 : by_units;
}

/* The range at that point, from 0 to 1, when each takes room by its chance. */
static nq_range range_at(const costing *c, double point)
{
    size_t i = 0;
    while (i + 1 < c->todo->count && (point -= chance_of(c, c->todo->items[i])) > 0)
        i++;
    return c->todo->items[i];
}

/* Each timing, over its chance, is an estimate of the whole. Steps of the golden ratio spread them evenly. */
static nq_status time_units(const costing *c, nq_counter *counter, double *cpu_s, nq_error *err)
{
    double began_s = nq_now_s(), sum_s = 0;
    uint64_t seed = 1;
    int most_timings = (int)NQ_MIN(MOST_TIMINGS_OF_A_UNIT * c->todo->units, MOST_TIMINGS);
    for (int timings = 1; timings <= most_timings; timings++) {
        nq_range range = range_at(c, fmod(timings * 0.618034, 1));
        nq_times times;
        NQ_TRY(nq_sample_times(counter, c->plan, range.begin + nq_random(&seed, nq_range_size(range)), &times, err));
        sum_s += times.unit_s * (double)nq_range_size(range) / chance_of(c, range);
        *cpu_s = sum_s / timings;
        if (nq_now_s() - began_s > fmin(fmax(TIMING_SHARE * *cpu_s, LEAST_TIMING_S), MOST_TIMING_S))
            break;
    }
    return NQ_OK;
}

nq_status nq_recount_cost(const nq_job *job, const nq_plan *plan, const nq_ledger *run, const nq_ranges *todo,
                          double *cpu_s, nq_error *err)
{
    costing c = {plan, run, todo, 0};
    for (size_t i = 0; i < todo->count; i++)
        c.counted_s += counted_s(run, todo->items[i]);
    const nq_method_spec *spec = nq_problem_spec(&plan->problem);
    if (spec->recount_ratio) {
        *cpu_s = spec->recount_ratio(plan->problem.board.n) * c.counted_s;
        return NQ_OK;
    }
    nq_setup setup = {.recount = true, .cancel = nq_job_cancel(job)};
    NQ_TRY(nq_kernel_choose(job->kernel, &setup.kernel, err));
    nq_counter *counter;
    NQ_TRY(nq_counter_create(&counter, &plan->problem, &setup, err));
    nq_status status = time_units(&c, counter, cpu_s, err);
    nq_counter_free(counter);
    return status;
}
