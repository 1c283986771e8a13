/* The kernel for any CPU. */
#include "core/kernels/ops_portable.h"

#define KERNEL_SYMBOL nq_loops_portable
#include "core/kernels/kernel.inc"
