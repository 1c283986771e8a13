/* Times some of a plan's units on this machine, to predict the CPU time of many. schedule/samples.h chooses them. */
#pragma once

#include "core/counter.h"
#include "schedule/samples.h"

/* Times a unit and a few others of its stretch. */
nq_status nq_sample_times(nq_counter *counter, const nq_plan *plan, uint64_t unit, nq_times *times, nq_error *err);

/* With fewer, a margin means nothing. */
enum { NQ_LEAST_SAMPLES = 4 };

typedef struct {
    const nq_plan *plan;
    const nq_ranges *wanted;
    nq_setup setup;
    int threads;
    uint64_t seed;
    /* On nq_now_s. Sampling aims to end at the first, or sooner if counting all wanted units would be quicker. It goes
     * on for the least number of samples, but at the second it drops whatever is under way. */
    double until_s, deadline_s;
    /* If given, it is called several times a second on the caller's thread. */
    void (*show)(void *context, const nq_forecast *so_far);
    void *context;
} nq_forecast_request;

nq_status nq_forecast_run(const nq_forecast_request *request, nq_forecast *forecast, nq_error *err);

/* Roughly how many solutions a problem has, from seeded random descents. */
double nq_forecast_solutions(const nq_problem *problem);
