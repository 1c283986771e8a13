/* Drives the job layer in this process, on one compute thread. */
#pragma once

#include "job/count.h"

typedef struct {
    int n;
    bool shards;
    nq_parts parts;
    nq_number_list sections;
    uint64_t chunk_units; /* as --chunk */
    bool stopped;         /* the job is asked to stop before it begins */
} test_run;

typedef struct {
    nq_status status;
    nq_error error;
    nq_job_name job;
    bool delivered, unread, lacks_count;
    nq_u128 result;
    char warnings[4096]; /* one after the other */
} test_outcome;

static inline nq_parts one_part(uint32_t index, uint32_t count)
{
    return nq_parts_of((nq_part){index, count});
}

/* As `nqueens-mpi N -o DIRECTORY` does, or without -o for NULL. It asserts nothing, so any thread may call it. */
test_outcome count_in(const char *directory, test_run run);

/* The same for `merge`, with one other directory or with NULL. */
test_outcome merge_into(const char *directory, const char *other);

/* Whether `verify --sample all` would find nothing. */
bool passes_verify(const char *directory);
