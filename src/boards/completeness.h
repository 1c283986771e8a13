/* Finds out whether a checked list has all the solutions, and which is the first that it lacks. */
#pragma once

#include "boards/checker.h"

typedef struct {
    bool is_complete;
    bool has_total; /* the OEIS has none beyond N=27, and a restricted board may take too long to count */
    nq_u128 total;
    bool has_missing; /* on large boards it would take too long to find one */
    uint8_t first_missing[NQ_MAX_N];
} nq_completeness;

/* The checker knows its N, and has each solution once. */
nq_status nq_completeness_of(const nq_checker *checker, nq_completeness *list, nq_error *err);
