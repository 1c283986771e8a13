/* Drives the job layer in this process, on one compute thread. */
#pragma once

#include "job/count.h"

typedef struct {
    int n;
    bool shards;
    nq_part part;
    bool stopped; /* the job is asked to stop before it begins */
} test_run;

typedef struct {
    nq_status status;
    nq_error error;
    bool delivered, unread;
    nq_u128 result;
    char warnings[4096]; /* one after the other */
} test_outcome;

/* As `nqueens-mpi N -o DIRECTORY` does. It asserts nothing, so any thread may call it. */
test_outcome count_in(const char *directory, test_run run);

/* Whether `verify --sample all` would find nothing. */
bool passes_verify(const char *directory);
