/* The kernel for AArch64. */
#include "core/kernels/ops_neon.h"

#define KERNEL_SYMBOL nq_kernel_neon
#define KERNEL_NAME "neon"
#include "core/kernels/kernel.inc"
