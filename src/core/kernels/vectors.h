/* The vector types of a kernel, in the vector extension of GCC and Clang. Needs VECTOR_BYTES.
 *
 * A vector is seen as `words` of 32 bits, `halves` of 16 or `bytes`. A piece is 16 bytes of it.
 *
 * An ops_*.h header includes this and adds the operations that the extension lacks:
 *   words_nonzero(v)        a bit for each word that is not zero
 *   words_disjoint(a, b)    a bit for each word in which a and b share no bit
 *   words_min(a, b)         unsigned
 *   words_majority(a, b, c) the bits that at least two of them have
 *   words_as_floats(v)      the bits of each word's signed value as a float
 *   pack_plan(keep)         prepares to keep the words whose bits are set
 *   words_pack(to, plan, v) stores those words side by side; may write a whole vector
 *   mask_count(keep)        how many that is
 *   nibble_popcounts(a, b, out)   the bits in the low nibble of each byte of a and b together, and in the high one
 *   halves_add_saturated(a, b)
 *   zip_halves(a, b, out)   takes halves from a and b in turn, within each piece of 16 bytes, to fill two vectors
 *   zip_bytes(a, b, out)    the same with bytes
 *   zip_pieces(a, b, out)   the same with whole pieces; only where a vector has several
 *   load_pieces(first, step)      a vector of pieces that lie so many bytes apart
 * It also defines PLANES_WIN, the fields of the kernel's nq_plane_range (join/loops.h). */
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/numbers.h"
#include "core/kernels/pack_order.h"

#define KERNEL_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 32")

enum { WORDS = VECTOR_BYTES / 4, HALVES = VECTOR_BYTES / 2 };

typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint16_t halves __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef uint32_t unaligned_words __attribute__((vector_size(VECTOR_BYTES), aligned(4)));
typedef uint16_t unaligned_halves __attribute__((vector_size(VECTOR_BYTES), aligned(2)));

KERNEL_INLINE words words_load(const uint32_t *from)
{
    return (words)(*(const unaligned_words *)from);
}

KERNEL_INLINE void words_store(uint32_t *to, words v)
{
    *(unaligned_words *)to = (unaligned_words)v;
}

KERNEL_INLINE halves halves_load(const uint16_t *from)
{
    return (halves)(*(const unaligned_halves *)from);
}

KERNEL_INLINE void halves_store(uint16_t *to, halves v)
{
    *(unaligned_halves *)to = (unaligned_halves)v;
}

/* 0, 1, 2, ... */
KERNEL_INLINE words words_iota(void)
{
    static const uint32_t iota[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return words_load(iota);
}

KERNEL_INLINE words words_as_floats(words v);

/* The position of the one bit of each word, read from the exponent of its value as a float. */
KERNEL_INLINE words words_bit_index(words bit)
{
    return (words_as_floats(bit) >> 23 & 255) - 127;
}

KERNEL_INLINE uint64_t words_sum(words v)
{
    uint64_t sum = 0;
    for (int word = 0; word < WORDS; word++)
        sum += v[word];
    return sum;
}

/* The mask of the words that hold one of `left` remaining items. */
KERNEL_INLINE unsigned words_within(size_t left)
{
    return (1U << NQ_MIN(left, (size_t)WORDS)) - 1;
}
