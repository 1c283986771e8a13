/* The kernel for AArch64. */
#include "core/kernels/ops_neon.h"

#define KERNEL_SYMBOL nq_loops_neon
#include "core/kernels/kernel.inc"
