/* Published totals, from the OEIS and beyond it. They serve only to check a computed count, never to give one. */
#pragma once

#include "core/rotations/rotations.h"

/* A claim is a total beyond the OEIS that its authors report. Differing from one shows neither to be wrong. */
typedef enum {
    NQ_UNPUBLISHED,
    NQ_MATCHES_OEIS,
    NQ_DIFFERS_FROM_OEIS,
    NQ_AGREES_WITH_CLAIM,
    NQ_DIFFERS_FROM_CLAIM
} nq_verdict;

nq_verdict nq_published_compare(int n, nq_u128 total);

/* In decimal, or NULL. */
const char *nq_published_total(int n);

/* Known for every N. */
nq_rotations nq_published_rotations(int n);
