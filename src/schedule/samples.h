/* The statistics of a forecast: which unit to time next, and what the times so far say about the whole. It knows no
 * clock and no thread.
 *
 * Each layer of the plan is sampled by itself, and gets the more samples the more they narrow the margin for their
 * cost. Within a layer, steps of the golden ratio cover the units evenly whenever they stop. Neighbouring units cost
 * much the same, so the layer is cut into equal strata of a few samples each, and only the differences within a
 * stratum widen the margin. */
#pragma once

#include <math.h>

#include "core/plan.h"

typedef struct {
    double cpu_s;    /* with each unit's share of its stretch's tables */
    double margin_s; /* two standard errors of sampling */
    double tail_s;   /* the longest that one unit took, with its tables: no number of cores beats that */
    uint64_t samples;
    bool covers_all; /* every layer has a sample; until then the figures are too small */
} nq_forecast;

/* Rounded up. */
static inline double nq_forecast_margin_percent(const nq_forecast *forecast)
{
    return forecast->cpu_s > 0 ? ceil(100 * forecast->margin_s / forecast->cpu_s) : 0;
}

enum { NQ_MAX_STRATA = 32 };

/* Of what some samples found for a unit. */
typedef struct {
    double count, sum_s, squares;
} nq_moments;

typedef struct {
    uint64_t first_unit, units;
    uint64_t begun, done; /* samples */
    nq_moments strata[NQ_MAX_STRATA];
    double mean_s, variance; /* of one sample, over the strata that there are enough samples for */
    double spent_s;          /* on taking them */
} nq_layer_samples;

typedef struct {
    uint64_t units;
    int layers;
    nq_layer_samples of_layer[NQ_MAX_N + 1];
    double tail_s;
} nq_samples;

typedef struct {
    int layer;
    uint64_t unit;
    double unit_s;  /* with its share of the tables */
    double alone_s; /* with all of them */
    double spent_s;
} nq_sample;

/* The plan must have units. */
void nq_samples_init(nq_samples *samples, const nq_plan *plan);

/* Sets the layer and unit of the next sample. False if none is likely to be over in `left_s`, and there are enough for
 * a margin. */
bool nq_samples_next(nq_samples *samples, double left_s, nq_sample *sample);

/* Takes that sample back with its times. Several may be out at once. */
void nq_samples_add(nq_samples *samples, const nq_sample *sample);

nq_forecast nq_samples_forecast(const nq_samples *samples);
