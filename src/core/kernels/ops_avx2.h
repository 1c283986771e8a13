/* Vector operations for AVX2; see vectors.h. */
#pragma once

#include <immintrin.h>

#define VECTOR_BYTES 32
#include "core/kernels/vectors.h"

#define PLANES_WIN .least_queens = 6, .most_surplus = {3, 4, 5, 6}

typedef __m256i pack;

KERNEL_INLINE unsigned words_disjoint(words a, words b)
{
    return _mm256_movemask_ps((__m256)((a & b) == 0));
}

KERNEL_INLINE unsigned words_nonzero(words v)
{
    return words_disjoint(v, v) ^ 255;
}

KERNEL_INLINE words words_min(words a, words b)
{
    return (words)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

KERNEL_INLINE words words_majority(words a, words b, words c)
{
    return (b & c) | ((b ^ c) & a);
}

KERNEL_INLINE words words_as_floats(words v)
{
    return (words)_mm256_cvtepi32_ps((__m256i)v);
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

KERNEL_INLINE bytes low_nibble_popcounts(bytes v)
{
    const __m256i nibbles = _mm256_broadcastsi128_si256(_mm_set_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100));
    return (bytes)_mm256_shuffle_epi8(nibbles, (__m256i)(v & 15));
}

#include "core/kernels/nibbles.inc"

KERNEL_INLINE halves halves_add_saturated(halves a, halves b)
{
    return (halves)_mm256_adds_epu16((__m256i)a, (__m256i)b);
}

KERNEL_INLINE halves load_pieces(const char *first, size_t step)
{
    const __m128i *low = (const __m128i *)first, *high = (const __m128i *)(first + step);
    return (halves)_mm256_inserti128_si256(_mm256_castsi128_si256(*low), *high, 1);
}

KERNEL_INLINE void zip_bytes(halves a, halves b, halves out[2])
{
    out[0] = (halves)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
    out[1] = (halves)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

KERNEL_INLINE void zip_halves(halves a, halves b, halves out[2])
{
    out[0] = (halves)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b);
    out[1] = (halves)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b);
}

KERNEL_INLINE void zip_pieces(halves a, halves b, halves out[2])
{
    out[0] = (halves)_mm256_permute2x128_si256((__m256i)a, (__m256i)b, 0x20);
    out[1] = (halves)_mm256_permute2x128_si256((__m256i)a, (__m256i)b, 0x31);
}
