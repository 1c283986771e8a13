/* The kernel for any CPU. */
#include "core/kernels/ops_portable.h"

#define KERNEL_SYMBOL nq_kernel_portable
#define KERNEL_NAME "portable"
#include "core/kernels/kernel.inc"
