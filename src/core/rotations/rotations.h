/* From the number of solutions to the number of their symmetry classes, by Burnside's identity.
 *
 * It needs the solutions that a rotation leaves unchanged, which nq_rotations_problem counts. */
#pragma once

#include "core/method.h"

/* How many solutions a half turn leaves unchanged, and how many of those a quarter turn does. */
typedef struct {
    uint64_t half_turn, quarter_turn;
} nq_rotations;

/* The total of nq_rotations_problem holds both numbers: the first in its low 64 bits, and the second above them. */
static inline nq_rotations nq_rotations_in(nq_u128 total)
{
    return (nq_rotations){(uint64_t)total, (uint64_t)(total >> 64)};
}

/* What the identity adds to the number of solutions to make eight times the number of classes. There are two quarter
 * turns, and each of four reflections leaves a solution unchanged only if it has at most one queen. */
static inline nq_u128 nq_symmetric_terms(int n, nq_rotations rotations)
{
    return rotations.half_turn + 2 * (nq_u128)rotations.quarter_turn + (n <= 1 ? 4 : 0);
}

/* Fails with NQ_ERR_CHECK if the two totals cannot both be right. */
nq_status nq_count_classes(int n, nq_u128 total, nq_rotations rotations, nq_u128 *classes, nq_error *err);
