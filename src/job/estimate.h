/* The work of `estimate`: predicts the CPU time of some units, from samples on all cores of this machine (forecast.h),
 * and within a time limit.
 *
 * One sample of a large board can take minutes and gigabytes. But the split has measured costs (core/split/cost.h),
 * which only need scaling to this CPU. So where that promises the narrower margin, a smaller board is sampled, and its
 * pace is taken for that of the board that was asked for. */
#pragma once

#include "job/forecast.h"
#include "job/job.h"
#include "store/ledger.h"

/* However many samples there are, the speed of a core varies by about this share, with its load and its heat. */
#define NQ_LEAST_MARGIN 0.1

typedef struct {
    const nq_manifest *manifest; /* the problem, with the parts and sections that are meant */
    const nq_ledger *ledger;     /* if given, only the units that it lacks */
    double until_s, deadline_s;  /* as in nq_forecast_request */
    /* If given, it is called with the job's listener's context as sampling goes on, and with NULL when it ends. */
    void (*show)(void *context, int n, const nq_forecast *so_far, double elapsed_s);
} nq_estimate_request;

typedef struct {
    const char *kernel;
    uint64_t units;
    nq_forecast forecast; /* its margin has the errors of the costs and of the core's speed too */
    int sampled_n;
    double sampling_s; /* how long that took */
} nq_estimate;

nq_status nq_job_estimate(const nq_job *job, const nq_estimate_request *request, nq_estimate *estimate, nq_error *err);
