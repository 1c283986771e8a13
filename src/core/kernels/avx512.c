/* The kernel for Ice Lake, Zen 4 and later. Entered only through the dispatch table. */
#include <immintrin.h>

#define HAS_BITALG
#include "core/kernels/ops_avx512.h"

#define KERNEL_SYMBOL nq_loops_avx512
#include "core/kernels/kernel.inc"
