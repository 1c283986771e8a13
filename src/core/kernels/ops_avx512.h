/* Vector operations for AVX-512; see vectors.h. The includer supplies the intrinsics, real or emulated. */
#pragma once

#define VECTOR_BYTES 64
#include "core/kernels/vectors.h"

/* The plane join needs larger probes to win than with AVX2, as the dense join gains more from these instructions. */
#define PLANES_WIN .least_queens = 7, .most_surplus = {4, 6, 6, 6}

typedef uint16_t pack;

KERNEL_INLINE unsigned words_nonzero(words v)
{
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
}

KERNEL_INLINE unsigned words_disjoint(words a, words b)
{
    return _mm512_testn_epi32_mask((__m512i)a, (__m512i)b);
}

KERNEL_INLINE words words_min(words a, words b)
{
    return (words)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

KERNEL_INLINE words words_majority(words a, words b, words c)
{
    return (words)_mm512_ternarylogic_epi32((__m512i)b, (__m512i)c, (__m512i)a, 0xe8);
}

KERNEL_INLINE words words_as_floats(words v)
{
    return (words)_mm512_cvtepi32_ps((__m512i)v);
}

KERNEL_INLINE pack pack_plan(unsigned keep)
{
    return (pack)keep;
}

/* Compressing into the source register avoids both the slow compress-to-memory of Zen 4 and the false dependency
 * that the zeroing form has on Zen 4 and 5. */
KERNEL_INLINE void words_pack(uint32_t *to, pack plan, words v)
{
    words_store(to, (words)_mm512_mask_compress_epi32((__m512i)v, plan, (__m512i)v));
}

KERNEL_INLINE size_t mask_count(unsigned keep)
{
    return (size_t)__builtin_popcountll(keep);
}

#ifdef HAS_BITALG
/* The low nibbles of both go into one vector, and the high ones into another. */
KERNEL_INLINE void nibble_popcounts(bytes a, bytes b, bytes out[2])
{
    enum { SELECT = 0xe4 }; /* third ? first : second */
    const __m512i low = _mm512_set1_epi8(0x0f);
    out[0] = (bytes)_mm512_popcnt_epi8(_mm512_ternarylogic_epi32((__m512i)a, (__m512i)((words)b << 4), low, SELECT));
    out[1] = (bytes)_mm512_popcnt_epi8(_mm512_ternarylogic_epi32((__m512i)((words)a >> 4), (__m512i)b, low, SELECT));
}
#else
KERNEL_INLINE bytes low_nibble_popcounts(bytes v)
{
    const __m512i nibbles = _mm512_set4_epi32(0x04030302, 0x03020201, 0x03020201, 0x02010100);
    return (bytes)_mm512_shuffle_epi8(nibbles, (__m512i)((words)v & 0x0f0f0f0f));
}
#include "core/kernels/nibbles.inc"
#endif

KERNEL_INLINE halves halves_add_saturated(halves a, halves b)
{
    return (halves)_mm512_adds_epu16((__m512i)a, (__m512i)b);
}

KERNEL_INLINE halves load_pieces(const char *first, size_t step)
{
    __m512i all = _mm512_broadcast_i32x4(*(const __m128i *)first);
    all = _mm512_mask_broadcast_i32x4(all, 0x00f0, *(const __m128i *)(first + step));
    all = _mm512_mask_broadcast_i32x4(all, 0x0f00, *(const __m128i *)(first + 2 * step));
    return (halves)_mm512_mask_broadcast_i32x4(all, 0xf000, *(const __m128i *)(first + 3 * step));
}

KERNEL_INLINE void zip_bytes(halves a, halves b, halves out[2])
{
    out[0] = (halves)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
    out[1] = (halves)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

KERNEL_INLINE void zip_halves(halves a, halves b, halves out[2])
{
    out[0] = (halves)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b);
    out[1] = (halves)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b);
}

KERNEL_INLINE void zip_pieces(halves a, halves b, halves out[2])
{
    out[0] = (halves)_mm512_permutex2var_epi64((__m512i)a, _mm512_set_epi64(11, 10, 3, 2, 9, 8, 1, 0), (__m512i)b);
    out[1] = (halves)_mm512_permutex2var_epi64((__m512i)a, _mm512_set_epi64(15, 14, 7, 6, 13, 12, 5, 4), (__m512i)b);
}
