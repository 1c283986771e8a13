/* A footprint has a bit for each of the central diagonals that a placement uses. Those are the longest, so they are
 * where most pairs clash: lanes are dealt by them (deal.h), and probes are filtered by them (tree.h).
 *
 * A wide footprint has more diagonals, and so spares more tests. A narrow one leaves room for a probe's row in its band
 * (band.h), so that a filter need not copy another word for that.
 *
 *   bits of a   sum diagonals   difference diagonals   a probe's row
 *   narrow      0..10           11..21                 22..31
 *   wide        0..14           15..29
 *
 * For example, a colour of N = 28 has the sum diagonals 0 to 27 (quarter.h), and a narrow footprint has 9 to 19. */
#pragma once

#include "base/numbers.h"

enum {
    NQ_ROW_SHIFT = 22,      /* the bits of a narrow footprint */
    NQ_FOOTPRINT_BITS = 30, /* of a wide one */
    NQ_FOOTPRINT_MASK = (1 << NQ_FOOTPRINT_BITS) - 1
};

/* Which diagonals the footprints on a board of n have: `count` sums from `first` on, and the same differences. */
typedef struct {
    int n, first, count;
    bool wide;
} nq_centre;

static inline nq_centre nq_centre_of(int n, bool wide)
{
    int count = (wide ? NQ_FOOTPRINT_BITS : NQ_ROW_SHIFT) / 2;
    return (nq_centre){n, NQ_MAX(n / 2 - count / 2, 0), count, wide};
}

/* `diagonals` has a bit for each of the 2n diagonals (quarter.h). */
static inline uint32_t nq_footprint_of(nq_centre centre, uint64_t diagonals)
{
    uint64_t sums = diagonals >> centre.first, differences = sums >> centre.n, half = (1U << centre.count) - 1;
    return (uint32_t)((sums & half) | (differences & half) << centre.count);
}

/* How busy the diagonal of each bit is: its length, which is roughly in proportion to the probes that use it. Counting
 * the real probes makes no better trees. */
static inline void nq_find_busy(nq_centre centre, double busy[NQ_FOOTPRINT_BITS])
{
    for (int bit = 0; bit < NQ_FOOTPRINT_BITS; bit++) {
        int diagonal = centre.first + bit % centre.count;
        bool exists = bit < 2 * centre.count && diagonal < centre.n;
        busy[bit] = exists ? 1 + 2 * NQ_MIN(diagonal, centre.n - 1 - diagonal) : 0;
    }
}
