/* The AVX-512 kernel on a CPU that has only AVX2, through SIMDe. This tests its logic, not its speed. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe 0.7 lacks these two. */
typedef float sixteen_floats __attribute__((vector_size(64)));
typedef int sixteen_integers __attribute__((vector_size(64)));
static inline sixteen_floats to_floats(sixteen_integers integers)
{
    sixteen_floats floats = {0};
    for (int i = 0; i < 16; i++)
        floats[i] = (float)integers[i];
    return floats;
}
#undef _mm512_cvtepi32_ps
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _mm512_cvtepi32_ps(a) to_floats((sixteen_integers)(a))
#undef _mm512_testn_epi32_mask
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#define _mm512_testn_epi32_mask(a, b) (_mm512_test_epi32_mask(a, b) ^ 0xffffU)

#define HAS_BITALG
#include "core/kernels/ops_avx512.h"

#define KERNEL_SYMBOL nq_loops_simde
#include "core/kernels/kernel.inc"
