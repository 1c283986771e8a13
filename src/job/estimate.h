/* The work of `estimate`: has forecast.h time a count on all cores of this machine or, if its tables do not fit in
 * memory here, extrapolates from smaller boards. */
#pragma once

#include "job/forecast.h"
#include "job/job.h"

typedef struct {
    double seconds; /* to sample for */
    /* If given, it is called with the job's listener's context as sampling goes on, and with NULL when it ends. */
    void (*show)(void *context, int n, const nq_forecast *so_far, double elapsed_s);
} nq_estimate_request;

typedef struct {
    const char *kernel;
    uint64_t units;
    nq_forecast forecast;
    int sampled_n;     /* below N if that does not fit in this machine's memory: then the forecast is extrapolated */
    double sampling_s; /* how long that took */
} nq_estimate;

nq_status nq_job_estimate(const nq_job *job, const nq_problem *problem, const nq_estimate_request *request,
                          nq_estimate *estimate, nq_error *err);
