/* The kernel for Haswell, Zen and later. Entered only through the dispatch table. */
#include "core/kernels/ops_avx2.h"

#define KERNEL_SYMBOL nq_loops_avx2
#include "core/kernels/kernel.inc"
