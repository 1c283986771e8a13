/* The kernel for AVX-512 without a byte population count: Skylake and Cascade Lake. */
#include <immintrin.h>

#include "core/kernels/ops_avx512.h"

#define KERNEL_SYMBOL nq_kernel_avx512bw
#define KERNEL_NAME "avx512"
#include "core/kernels/kernel.inc"
