/* The statistics of a forecast: which unit to time next, and what the times so far say about all wanted units. It knows
 * no clock and no thread.
 *
 * The wanted units are laid end to end, each as long as its cost (core/method.h). Steps of the golden ratio, from a
 * random start, cover that line evenly whenever they stop. Each sample gives a pace: the time that its unit took, over
 * its cost. The forecast is the mean pace times the whole cost. So poor costs widen the margin, but bias nothing.
 *
 * Neighbouring units have much the same pace. So the line is cut into equal strata of a few samples each, and only the
 * differences within a stratum widen the margin. */
#pragma once

#include <math.h>

#include "schedule/ranges.h"

typedef struct {
    double cpu_s;    /* with each unit's share of its stretch's tables */
    double margin_s; /* either way, for 95% confidence */
    double tail_s;   /* the longest that one unit took, with its tables: no number of cores beats that */
    uint64_t samples;
} nq_forecast;

/* Rounded up. */
static inline double nq_forecast_margin_percent(const nq_forecast *forecast)
{
    return forecast->cpu_s > 0 ? ceil(100 * forecast->margin_s / forecast->cpu_s) : 0;
}

enum { NQ_MAX_STRATA = 32 };

/* Of the paces of some samples. */
typedef struct {
    double count, sum, squares;
} nq_moments;

typedef struct {
    const nq_plan *plan;
    const nq_ranges *wanted;
    double *cost_before; /* for each of its ranges, and for their end */
    uint64_t point;      /* of the next sample, in 2^64ths of the line */
    uint64_t done;
    nq_moments strata[NQ_MAX_STRATA];
    double tail_s;
} nq_samples;

/* What units take at one place, in CPU seconds. */
typedef struct {
    double unit_s;
    double tables_s; /* to begin work in that stretch */
} nq_times;

typedef struct {
    uint64_t unit;
    nq_range around; /* the wanted units next to it that are of its stretch, and so may be timed in its place */
    int stratum;
} nq_sample;

/* Some units must be wanted. The plan and the ranges must outlive the samples. False when out of memory. */
bool nq_samples_create(nq_samples *samples, const nq_plan *plan, const nq_ranges *wanted, uint64_t seed);
void nq_samples_free(nq_samples *samples);

nq_sample nq_samples_next(nq_samples *samples);

/* Takes that sample back with its times. Several may be out at once. */
void nq_samples_add(nq_samples *samples, nq_sample sample, nq_times times);

/* Zeroed until there is a sample. */
nq_forecast nq_samples_forecast(const nq_samples *samples);
