/* A slice is 512 placements turned sideways: for each diagonal, one bit for each placement. A placement in a slice is
 * called a lane. One AND then tests a diagonal against all of them. */
#pragma once

#include "core/join/quarter.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "slices assume that lane i is bit i % 8 of byte i / 8"
#endif

enum { NQ_SLICE_LANES = 512, NQ_NIBBLE = 4 /* lanes */ };

/* A bit for each lane. */
typedef struct {
    _Alignas(64) uint64_t bits[NQ_SLICE_LANES / 64];
} nq_lane_set;

typedef struct {
    uint16_t columns[NQ_SLICE_LANES]; /* of the matrix: for each lane, or for the dense join for each nibble of lanes */
    nq_lane_set free[]; /* for each diagonal up to 2n, the lanes that leave it free. An empty lane leaves none */
} nq_slice;

static inline size_t nq_slice_bytes(int n)
{
    return sizeof(nq_slice) + (2 * (size_t)n + 1) * sizeof(nq_lane_set);
}

/* For each digit of a placement, the diagonals of its queens, a bit for each. */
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
    return used;
}
