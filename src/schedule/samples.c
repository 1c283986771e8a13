#include "schedule/samples.h"

#include <stdlib.h>

enum { LEAST_IN_A_STRATUM = 3 };

/* A few samples may agree by chance, so one more is imagined, which is off by this share of the mean pace. */
static const double DOUBT_OF_MEASURED_COSTS = 0.4, DOUBT_OF_EQUAL_COSTS = 1;

bool nq_samples_create(nq_samples *samples, const nq_plan *plan, const nq_ranges *wanted, uint64_t seed)
{
    double *before = calloc(wanted->count + 1, sizeof *before);
    for (size_t i = 0; before && i < wanted->count; i++)
        before[i + 1] = before[i] + nq_plan_cost(plan, wanted->items[i].begin, wanted->items[i].end);
    *samples = (nq_samples){.plan = plan, .wanted = wanted, .cost_before = before};
    samples->point = nq_random(&seed, UINT64_MAX);
    return before != NULL;
}

void nq_samples_free(nq_samples *samples)
{
    free(samples->cost_before);
}

/* The last of so many ascending costs that is at most the bound. */
static size_t last_at_most(const double *costs, size_t count, double bound)
{
    size_t low = 0;
    for (size_t high = count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(costs[middle] <= bound ? &low : &high) = middle;
    }
    return low;
}

/* The unit that lies so far into a range. */
static uint64_t unit_at(const nq_plan *plan, nq_range range, double cost)
{
    cost += nq_plan_cost(plan, 0, range.begin);
    size_t stretch = last_at_most(plan->cost_before, plan->stretches, cost);
    double units = (cost - plan->cost_before[stretch]) / nq_plan_unit_cost(plan, stretch);
    return NQ_MIN(NQ_MAX(plan->stretch_begin[stretch] + (uint64_t)units, range.begin), range.end - 1);
}

static nq_range stretch_units(const nq_plan *plan, size_t stretch)
{
    return (nq_range){plan->stretch_begin[stretch], plan->stretch_begin[stretch + 1]};
}

nq_sample nq_samples_next(nq_samples *s)
{
    uint64_t point = s->point += UINT64_C(0x9e3779b97f4a7c15);
    double cost = ldexp((double)point, -64) * s->cost_before[s->wanted->count];
    size_t i = last_at_most(s->cost_before, s->wanted->count, cost);
    uint64_t unit = unit_at(s->plan, s->wanted->items[i], cost - s->cost_before[i]);
    nq_range around = nq_range_overlap(s->wanted->items[i], stretch_units(s->plan, nq_plan_stretch(s->plan, unit)));
    return (nq_sample){unit, around, (int)((nq_u128)point * NQ_MAX_STRATA >> 64)};
}

static nq_moments add_moments(nq_moments a, nq_moments b)
{
    return (nq_moments){a.count + b.count, a.sum + b.sum, a.squares + b.squares};
}

void nq_samples_add(nq_samples *s, nq_sample sample, nq_times times)
{
    size_t stretch = nq_plan_stretch(s->plan, sample.unit);
    double sharing_tables = (double)nq_ranges_units_in(s->wanted, stretch_units(s->plan, stretch));
    double pace = (times.unit_s + times.tables_s / sharing_tables) / nq_plan_unit_cost(s->plan, stretch);
    s->strata[sample.stratum] = add_moments(s->strata[sample.stratum], (nq_moments){1, pace, pace * pace});
    s->tail_s = fmax(s->tail_s, times.unit_s + times.tables_s);
    s->done++;
}

/* Works the forecast out from so many strata. False if one of them has no sample. */
static bool stratify(const nq_samples *s, int strata, nq_forecast *forecast)
{
    double mean = 0, deviations = 0;
    for (int stratum = 0, width = NQ_MAX_STRATA / strata; stratum < strata; stratum++) {
        nq_moments own = {0};
        for (int i = stratum * width; i < (stratum + 1) * width; i++)
            own = add_moments(own, s->strata[i]);
        if (own.count == 0)
            return false;
        mean += own.sum / own.count / strata;
        deviations += fmax(own.squares - own.sum * own.sum / own.count, 0);
    }
    double doubt = mean * (s->plan->cost_margin > 0 ? DOUBT_OF_MEASURED_COSTS : DOUBT_OF_EQUAL_COSTS);
    double freedom = (double)(s->done - strata + 1), students_t = 2 + 3 / freedom; /* near enough, for 95% */
    double error = sqrt((deviations + doubt * doubt) / freedom / (double)s->done);
    double cost = s->cost_before[s->wanted->count];
    *forecast = (nq_forecast){mean * cost, students_t * error * cost, s->tail_s, s->done};
    return true;
}

nq_forecast nq_samples_forecast(const nq_samples *s)
{
    nq_forecast forecast = {0};
    for (int strata = NQ_MAX_STRATA; strata; strata /= 2)
        if ((strata == 1 || s->done >= (uint64_t)strata * LEAST_IN_A_STRATUM) && stratify(s, strata, &forecast))
            break;
    return forecast;
}
