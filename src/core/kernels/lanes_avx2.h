/* Lane operations for AVX2; see vectors.h. */
#pragma once

#include <immintrin.h>

#define VECTOR_BYTES 32
#include "core/kernels/vectors.h"

typedef __m256i pack;

KERNEL_INLINE unsigned words_disjoint(words a, words b)
{
    return _mm256_movemask_ps((__m256)((a & b) == 0));
}

KERNEL_INLINE unsigned words_nonzero(words v)
{
    return words_disjoint(v, v) ^ 255;
}

KERNEL_INLINE words words_mark(words marks, words v, uint32_t bit)
{
    return marks | (~(words)(v == 0) & bit);
}

KERNEL_INLINE words words_min(words a, words b)
{
    return (words)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

KERNEL_INLINE pack pack_plan(unsigned keep)
{
    return (pack)words_load(nq_pack_order[keep]);
}

KERNEL_INLINE void words_pack(uint32_t *to, pack plan, words v)
{
    words_store(to, (words)_mm256_permutevar8x32_epi32((__m256i)v, plan));
}

KERNEL_INLINE size_t mask_count(unsigned keep)
{
    return (size_t)__builtin_popcountll(keep);
}

KERNEL_INLINE halves byte_popcounts(halves v)
{
    const __m256i nibbles = _mm256_broadcastsi128_si256(_mm_set_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100));
    return (halves)_mm256_shuffle_epi8(nibbles, (__m256i)(v & 0x0f0f)) +
           (halves)_mm256_shuffle_epi8(nibbles, (__m256i)(v >> 4 & 0x0f0f));
}

KERNEL_INLINE halves halves_add_saturated(halves a, halves b)
{
    return (halves)_mm256_adds_epu16((__m256i)a, (__m256i)b);
}
