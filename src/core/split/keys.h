/* Keys put sets of lines in an order that no shift, rotation or mirror image disturbs. The symmetries that swap one set
 * with another are used by comparing their keys. This is part of the run format (docs/units.md).
 *
 * Bend the lines of one parity into a ring. A set's bracelet is the least number that the ring shows, from any line on
 * and in either direction. On six lines, 010110 turns into 001011, and nothing less, so that is its bracelet. */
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
