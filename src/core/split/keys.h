/* A key is a number for a set of lines that stays the same when the set is shifted cyclically or mirrored. Where a
 * symmetry swaps two sets, their keys decide which image is counted (symmetry.h). Keys are part of the run format
 * (docs/units.md).
 *
 * A set's bracelet is the least number among its cyclic shifts and their mirror images. On six lines:
 *
 *   cyclic shifts of 010110    010110  101100  011001  110010  100101  001011   <- the least
 *   their mirror images        011010  001101  100110  010011  101001  110100
 *
 * So its bracelet is 001011. The key is the bracelet, unless both colours have equally many queens: see nq_key. */
#pragma once

#include "core/join/lines.h"

/* Starts zeroed. */
typedef struct {
    int n;
    uint16_t bracelet[2][1 << NQ_MAX_LINES]; /* by parity and set */
} nq_keys;

void nq_keys_init(nq_keys *keys, int n);

/* Whether both colours have equally many queens. Swapping them then turns every set into its complement. */
static inline bool nq_is_balanced(int n, int queens)
{
    return 2 * queens == n;
}

/* As nq_lesser_weight, of the bracelets of a set and its complement. */
int nq_complement_weight(const nq_keys *keys, nq_line_set lines);

/* Of a set of the larger colour, which has so many queens. */
unsigned nq_key(const nq_keys *keys, int queens, nq_line_set lines);
