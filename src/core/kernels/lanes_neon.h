/* Lane operations for AArch64 NEON; see vectors.h. */
#pragma once

#include <arm_neon.h>

#define VECTOR_BYTES 16
#include "core/kernels/vectors.h"

typedef uint8x16_t pack;

KERNEL_INLINE unsigned words_nonzero(words v)
{
    return vaddvq_u32((uint32x4_t)((words)(v != 0) & (words){1, 2, 4, 8}));
}

KERNEL_INLINE unsigned words_disjoint(words a, words b)
{
    return words_nonzero(a & b) ^ 15;
}

KERNEL_INLINE words words_mark(words marks, words v, uint32_t bit)
{
    return marks | (~(words)(v == 0) & bit);
}

KERNEL_INLINE words words_min(words a, words b)
{
    return (words)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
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

KERNEL_INLINE halves byte_popcounts(halves v)
{
    return (halves)vcntq_u8((uint8x16_t)v);
}

KERNEL_INLINE halves halves_add_saturated(halves a, halves b)
{
    return (halves)vqaddq_u16((uint16x8_t)a, (uint16x8_t)b);
}
