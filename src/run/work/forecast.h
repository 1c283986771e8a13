/* Predicts a run's CPU time by timing units on this thread. */
#pragma once

#include "core/counter.h"
#include "core/plan.h"

/* What units cost at one place, in CPU seconds. */
typedef struct {
    double unit_s;
    double tables_s; /* to begin work in that stretch */
} nq_cost;

nq_status nq_sample_cost(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_cost *cost, nq_error *err);

typedef struct {
    double cpu_s;    /* with each unit's share of its stretch's tables */
    double margin_s; /* two standard errors of sampling */
    double tail_s;   /* the longest that one unit took, with its tables: no number of cores beats that */
    uint64_t samples;
} nq_forecast;

/* Samples for about that long; less if the whole run is shorter, and more if a handful of units take longer. */
nq_status nq_forecast_run(const nq_plan *plan, const nq_setup *setup, double seconds, nq_forecast *forecast,
                          nq_error *err);

/* Roughly how many solutions a problem has, from a fixed number of random descents. */
double nq_forecast_solutions(const nq_problem *problem);
