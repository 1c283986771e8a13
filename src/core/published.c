#include "core/published.h"

#include <string.h>

/* OEIS A000170, then the claims of github.com/peterallenwebb/pnqueens; github.com/SergeyChere/colorsplit-nqueens
 * reports the same for N = 28. */
enum { LAST_IN_OEIS = 27 };
static const char *const totals[] = {"1",
                                     "1",
                                     "0",
                                     "0",
                                     "2",
                                     "10",
                                     "4",
                                     "40",
                                     "92",
                                     "352",
                                     "724",
                                     "2680",
                                     "14200",
                                     "73712",
                                     "365596",
                                     "2279184",
                                     "14772512",
                                     "95815104",
                                     "666090624",
                                     "4968057848",
                                     "39029188884",
                                     "314666222712",
                                     "2691008701644",
                                     "24233937684440",
                                     "227514171973736",
                                     "2207893435808352",
                                     "22317699616364044",
                                     "234907967154122528",
                                     "2564269152506723832",
                                     "28898919943828158328"};

/* OEIS A032522 and A033148, with the empty board put in front. */
static const uint64_t half_turn[NQ_MAX_N + 1] = {
    1,         1,          0,          0,           2,           2,           4,        8,        4,
    16,        12,         48,         80,          136,         420,         1240,     3000,     8152,
    18104,     44184,      144620,     375664,      1250692,     3581240,     11675080, 34132592, 115718268,
    320403024, 1250901440, 3600075088, 14589438024, 43266334696, 181254386312};
static const uint64_t quarter_turn[NQ_MAX_N + 1] = {1, 1, 0,    0,    2, 2,  0,     0,     0, 0,   0,
                                                    0, 8, 8,    0,    0, 64, 128,   0,     0, 480, 704,
                                                    0, 0, 3328, 3264, 0, 0,  32896, 43776, 0, 0,   406784};

nq_verdict nq_published_compare(int n, nq_u128 total)
{
    if ((size_t)n >= NQ_LENGTH(totals))
        return NQ_UNPUBLISHED;
    bool same = !strcmp(totals[n], nq_decimal(total).text);
    if (n <= LAST_IN_OEIS)
        return same ? NQ_MATCHES_OEIS : NQ_DIFFERS_FROM_OEIS;
    return same ? NQ_AGREES_WITH_CLAIM : NQ_DIFFERS_FROM_CLAIM;
}

const char *nq_published_total(int n)
{
    return (size_t)n < NQ_LENGTH(totals) ? totals[n] : NULL;
}

nq_rotations nq_published_rotations(int n)
{
    return (nq_rotations){half_turn[n], quarter_turn[n]};
}
