/* A slice holds 512 placements, its lanes, bit-sliced: for each diagonal it has one bit for each lane, which is set if
 * the lane leaves that diagonal free. So one AND tests a diagonal against all the lanes.
 *
 * Here are four lanes of the dark squares of N = 8, with their queens in rows 0 and 2, and a probe P with its queens in
 * rows 1 and 5. quarter.h numbers the diagonals. The slice is the table on the right; no lane uses its other diagonals.
 *
 *       0 1 2 3 4 5 6 7        uses the diagonals                  a b c d
 *   0   a . b . c . d .        a  0  3 11 12            free[0]    0 1 1 1
 *   1   . . . . . . . P        b  1  4 12 13            free[1]    1 0 0 1
 *   2   c . d . a . b .        c  1  2 10 13            free[2]    1 1 0 0
 *   3   . . . . . . . .        d  2  3 11 14            free[3]    0 1 1 0   <- P
 *   4   . . . . . . . .                                 free[4]    1 0 1 1   <- P
 *   5   . P . . . . . .        P  3  4  9 14            free[9]    1 1 1 1   <- P
 *                                                       free[10]   1 1 0 1
 *                                                       free[11]   0 1 1 0
 *                                                       free[12]   0 0 1 1
 *                                                       free[13]   1 0 0 1
 *                                                       free[14]   1 1 1 0   <- P
 *
 * The AND of P's four diagonals is 0 0 1 0, so only lane c goes with P. Such a pair is a hit. A join does not repeat
 * those ANDs for each probe: slice.inc first makes a table of them for every two queens that a probe can have. */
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
