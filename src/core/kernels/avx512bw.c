/* The kernel for AVX-512 without a byte population count: Skylake and Cascade Lake. */
#include <immintrin.h>

#include "core/kernels/ops_avx512.h"

#define KERNEL_SYMBOL nq_loops_avx512bw
#include "core/kernels/kernel.inc"
