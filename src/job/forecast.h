/* Times some of a plan's units on this machine, to predict the CPU time of all. schedule/samples.h chooses them. */
#pragma once

#include "core/counter.h"
#include "schedule/samples.h"

/* What units cost at one place, in CPU seconds. */
typedef struct {
    double unit_s;
    double tables_s; /* to begin work in that stretch */
} nq_cost;

nq_status nq_sample_cost(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_cost *cost, nq_error *err);

typedef struct {
    const nq_plan *plan;
    nq_setup setup;
    int threads;
    double seconds; /* less if the whole run is shorter, and more if a handful of samples take longer */
    /* If given, it is called several times a second on the caller's thread. */
    void (*show)(void *context, const nq_forecast *so_far, double elapsed_s);
    void *context;
} nq_forecast_request;

nq_status nq_forecast_run(const nq_forecast_request *request, nq_forecast *forecast, nq_error *err);

/* Roughly how many solutions a problem has, from seeded random descents. */
double nq_forecast_solutions(const nq_problem *problem);
