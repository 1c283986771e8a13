/* Small integer tools: 128-bit totals, bit sets and a seeded generator. */
#pragma once

#include <stddef.h>

#include "nqueens.h"

/* Proof that it suffices: no sum here exceeds 8 * 32!, which is below 2^121. */
__extension__ typedef unsigned __int128 nq_u128;

#define NQ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NQ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define NQ_LENGTH(array) (sizeof(array) / sizeof *(array))
/* -1, 0 or 1, for qsort. */
#define NQ_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Returned by value, so that nq_decimal(x).text can be an argument of printf. */
typedef struct {
    char text[NQ_TOTAL_CHARS];
} nq_digits;

nq_digits nq_decimal(nq_u128 value);

/* Reads the digits at *text, in that base and with no sign or space before them, and moves past them. False if there
 * are none, or if they come to more than `most`. */
bool nq_take_number(const char **text, int base, uint64_t most, uint64_t *value);

/* For totals, which the C library cannot read: takes exactly these characters as a decimal number. False if they are
 * none, or not all digits, or too many. */
bool nq_parse_decimal(const char *text, size_t length, nq_u128 *value);

/* Of `count` items that each begin with a uint64_t and are sorted by it, the last at or below the bound; else 0. */
size_t nq_last_at_most(const void *items, size_t count, size_t item_bytes, uint64_t bound);

static inline int nq_popcount(uint32_t set)
{
    return __builtin_popcount(set);
}

/* The lowest bit of a set that is not empty. */
static inline int nq_lowest(uint32_t set)
{
    return __builtin_ctz(set);
}

/* The highest. */
static inline int nq_highest(uint32_t set)
{
    return 31 - __builtin_clz(set);
}

/* The set {0, ..., count - 1}, for a count of at most 32. */
static inline uint32_t nq_low_bits(int count)
{
    return (uint32_t)((UINT64_C(1) << count) - 1);
}

static inline size_t nq_round_up(size_t value, size_t step)
{
    return (value + step - 1) / step * step;
}

/* A number in [0, bound), from Steele, Lea and Flood's SplitMix64. Any state is a good seed. */
static inline uint64_t nq_random(uint64_t *state, uint64_t bound)
{
    uint64_t z = *state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint64_t)((nq_u128)(z ^ z >> 31) * bound >> 64);
}

/* One random bit of a set that is not empty, as a mask. */
static inline uint32_t nq_random_bit(uint64_t *state, uint32_t set)
{
    for (uint64_t skip = nq_random(state, nq_popcount(set)); skip; skip--)
        set &= set - 1;
    return set & -set;
}
