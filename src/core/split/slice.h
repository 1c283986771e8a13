/* Turns placements sideways into slices; see colour.h. */
#pragma once

#include "core/split/colour.h"

/* For each digit of a placement, the diagonals of its queens, a bit for each. Too large for a thread's stack. */
typedef struct {
    int digits;
    uint64_t of_digit[NQ_MAX_DIGITS][NQ_DIGIT_VALUES];
} nq_diagonals;

/* No placement uses all 64 diagonals. */
#define NQ_EMPTY_LANE UINT64_MAX

void nq_diagonals_prepare(nq_diagonals *diagonals, const nq_quarter *quarter);

static inline uint64_t nq_diagonals_of(const nq_diagonals *diagonals, const nq_placements *list, size_t i)
{
    uint64_t used = 0;
    for (int digit = 0; digit < diagonals->digits; digit++)
        used |= diagonals->of_digit[digit][nq_digit_of(list, i, digit)];
    return list->code[i] ? used : NQ_EMPTY_LANE;
}

void nq_slice_write(nq_slice *slice, int n, const uint64_t lanes[NQ_SLICE_LANES]);
