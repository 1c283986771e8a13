/* From the number of solutions to the number of their symmetry classes, by Burnside's identity.
 *
 * It needs the solutions that a rotation leaves unchanged. Their weighted number, `rotations` below, is the total of
 * nq_rotations_problem. */
#pragma once

#include "core/method.h"

/* What the four reflections add. One leaves a solution unchanged only if it has at most one queen. */
static inline unsigned nq_mirror_terms(int n)
{
    return n <= 1 ? 4 : 0;
}

/* Fails with NQ_ERR_CHECK if the two totals cannot both be right. */
nq_status nq_count_classes(int n, nq_u128 total, nq_u128 rotations, nq_u128 *classes, nq_error *err);
