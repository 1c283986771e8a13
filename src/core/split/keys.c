#include "core/split/keys.h"

/* The sets come in ascending order, so the first of each ring is its bracelet. */
static void find_bracelets(uint16_t *bracelet, int lines)
{
    for (unsigned set = 1; set < 1U << lines; set++) {
        if (bracelet[set])
            continue;
        for (int offset = 0; offset < lines; offset++) {
            unsigned rotated = nq_rotated(set, offset, lines);
            bracelet[rotated] = bracelet[nq_reversed(rotated, lines)] = (uint16_t)set;
        }
    }
}

void nq_keys_init(nq_keys *keys, int n)
{
    keys->n = n;
    for (int parity = 0; parity < 2; parity++)
        find_bracelets(keys->bracelet[parity], nq_lines(n, parity));
}

int nq_complement_weight(const nq_keys *keys, nq_line_set lines)
{
    const uint16_t *bracelet = keys->bracelet[lines.parity];
    return nq_lesser_weight(bracelet[lines.set], bracelet[nq_complement(keys->n, lines).set]);
}

/* With balanced colours a set shares its key with its complement. Where the two have the same bracelet, swapping the
 * colours saves no work. Those get the lowest keys, which are seldom the largest of a pattern. */
unsigned nq_key(const nq_keys *keys, int queens, nq_line_set lines)
{
    unsigned own = keys->bracelet[lines.parity][lines.set];
    if (!nq_is_balanced(keys->n, queens))
        return own;
    unsigned other = keys->bracelet[lines.parity][nq_complement(keys->n, lines).set];
    return own == other ? own : NQ_MIN(own, other) + (1U << NQ_MAX_LINES);
}
