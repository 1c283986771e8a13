/* Vector operations for AArch64 NEON; see vectors.h. */
#pragma once

#include <arm_neon.h>

#define VECTOR_BYTES 16
#include "core/kernels/vectors.h"

/* A cautious guess: it has not been timed on an Arm CPU. */
#define PLANES_WIN .least_queens = 7, .most_surplus = {3, 4, 5, 5}

typedef uint8x16_t pack;

KERNEL_INLINE unsigned words_nonzero(words v)
{
    return vaddvq_u32((uint32x4_t)((words)(v != 0) & (words){1, 2, 4, 8}));
}

KERNEL_INLINE unsigned words_disjoint(words a, words b)
{
    return words_nonzero(a & b) ^ 15;
}

KERNEL_INLINE words words_min(words a, words b)
{
    return (words)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

KERNEL_INLINE words words_majority(words a, words b, words c)
{
    return (words)vbslq_u32((uint32x4_t)(b ^ c), (uint32x4_t)a, (uint32x4_t)b);
}

KERNEL_INLINE words words_as_floats(words v)
{
    return (words)vcvtq_f32_s32((int32x4_t)v);
}

/* Word i is the bytes 4i to 4i + 3. */
KERNEL_INLINE pack pack_plan(unsigned keep)
{
    return (pack)(words_load(nq_pack_order[keep]) * 0x04040404 + 0x03020100);
}

KERNEL_INLINE void words_pack(uint32_t *to, pack plan, words v)
{
    words_store(to, (words)vqtbl1q_u8((uint8x16_t)v, plan));
}

/* A table of sixteen nibbles: the scalar unit has no population count. */
KERNEL_INLINE size_t mask_count(unsigned keep)
{
    return UINT64_C(0x4332322132212110) >> 4 * keep & 15;
}

KERNEL_INLINE bytes low_nibble_popcounts(bytes v)
{
    return (bytes)vcntq_u8((uint8x16_t)(v & 15));
}

#include "core/kernels/nibbles.inc"

KERNEL_INLINE halves halves_add_saturated(halves a, halves b)
{
    return (halves)vqaddq_u16((uint16x8_t)a, (uint16x8_t)b);
}

KERNEL_INLINE halves load_pieces(const char *first, size_t step)
{
    (void)step;
    return *(const halves *)first;
}

KERNEL_INLINE void zip_bytes(halves a, halves b, halves out[2])
{
    out[0] = (halves)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b);
    out[1] = (halves)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
}

KERNEL_INLINE void zip_halves(halves a, halves b, halves out[2])
{
    out[0] = (halves)vzip1q_u16((uint16x8_t)a, (uint16x8_t)b);
    out[1] = (halves)vzip2q_u16((uint16x8_t)a, (uint16x8_t)b);
}
