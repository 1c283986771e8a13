/* Vector operations without intrinsics; see vectors.h. The compiler lowers the vectors to whatever the CPU has. */
#pragma once

#define VECTOR_BYTES 16
#include "core/kernels/vectors.h"

#define PLANES_WIN .least_queens = 6, .most_surplus = {3, 4, 5, 6}

/* Where the second, third and fourth word go. A word that is not kept is overwritten by the next. */
typedef struct {
    size_t second, third, fourth;
} pack;

KERNEL_INLINE unsigned words_disjoint(words a, words b)
{
    typedef uint64_t pairs __attribute__((vector_size(VECTOR_BYTES)));
    pairs bits = (pairs)((words)((a & b) == 0) & (words){1, 2, 4, 8});
    uint64_t folded = bits[0] | bits[1];
    return (unsigned)(folded | folded >> 32);
}

KERNEL_INLINE unsigned words_nonzero(words v)
{
    return words_disjoint(v, v) ^ 15;
}

KERNEL_INLINE words words_min(words a, words b)
{
    words a_is_less = (words)(a < b);
    return (a & a_is_less) | (b & ~a_is_less);
}

KERNEL_INLINE words words_majority(words a, words b, words c)
{
    return (b & c) | ((b ^ c) & a);
}

KERNEL_INLINE words words_as_floats(words v)
{
    typedef float floats __attribute__((vector_size(VECTOR_BYTES)));
    return (words)(floats){(float)(int32_t)v[0], (float)(int32_t)v[1], (float)(int32_t)v[2], (float)(int32_t)v[3]};
}

KERNEL_INLINE size_t mask_count(unsigned keep)
{
    return UINT64_C(0x4332322132212110) >> 4 * keep & 15; /* a table of sixteen nibbles */
}

KERNEL_INLINE pack pack_plan(unsigned keep)
{
    size_t second = keep & 1, third = second + (keep >> 1 & 1);
    return (pack){second, third, third + (keep >> 2 & 1)};
}

KERNEL_INLINE void words_pack(uint32_t *to, pack plan, words v)
{
    to[0] = v[0];
    to[plan.second] = v[1];
    to[plan.third] = v[2];
    to[plan.fourth] = v[3];
}

/* The number of bits in each nibble, in that nibble. */
KERNEL_INLINE halves count_in_nibbles(halves v)
{
    v -= v >> 1 & 0x5555;
    return (v & 0x3333) + (v >> 2 & 0x3333);
}

KERNEL_INLINE void nibble_popcounts(bytes a, bytes b, bytes out[2])
{
    halves both = count_in_nibbles((halves)a) + count_in_nibbles((halves)b);
    out[0] = (bytes)(both & 0x0f0f);
    out[1] = (bytes)(both >> 4 & 0x0f0f);
}

KERNEL_INLINE halves halves_add_saturated(halves a, halves b)
{
    halves sum = a + b;
    return sum | (halves)(sum < a);
}

#ifdef __clang__
#define SHUFFLE(type, a, b, ...) __builtin_shufflevector((type)(a), (type)(b), __VA_ARGS__)
#else
#define SHUFFLE(type, a, b, ...) __builtin_shuffle((type)(a), (type)(b), (type){__VA_ARGS__})
#endif

KERNEL_INLINE halves load_pieces(const char *first, size_t step)
{
    (void)step;
    return *(const halves *)first;
}

KERNEL_INLINE void zip_bytes(halves a, halves b, halves out[2])
{
    out[0] = (halves)SHUFFLE(bytes, a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    out[1] = (halves)SHUFFLE(bytes, a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

KERNEL_INLINE void zip_halves(halves a, halves b, halves out[2])
{
    out[0] = SHUFFLE(halves, a, b, 0, 8, 1, 9, 2, 10, 3, 11);
    out[1] = SHUFFLE(halves, a, b, 4, 12, 5, 13, 6, 14, 7, 15);
}
