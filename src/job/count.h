/* Counts one N or a range, in a run directory or without one. */
#pragma once

#include "core/rotations/rotations.h"
#include "job/count_request.h"
#include "store/totals.h"

/* What the count of one N came to. */
typedef struct {
    nq_status status; /* NQ_OK, NQ_STOPPED, or NQ_ERR_CHECK if the total fails a check */
    nq_totals totals;
    bool in_range;
    bool unique;
    nq_u128 result;         /* with NQ_OK: the total or, if unique, the number of symmetry classes */
    nq_rotations rotations; /* with NQ_OK, if the classes were worked out from all solutions */
    nq_effort effort;       /* the totals point to it */
} nq_counted;

/* Receives each N that ends in one of nq_counted's three ways. Only after NQ_OK does the next N begin. */
typedef struct {
    nq_status (*deliver)(void *context, const nq_counted *counted, nq_error *err);
    void *context;
} nq_recipient;

nq_status nq_job_count(const nq_job *job, const nq_count_request *request, nq_recipient recipient, nq_error *err);
