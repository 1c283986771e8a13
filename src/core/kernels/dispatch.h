/* Chooses a kernel at run time, from what the CPU and the operating system support. */
#pragma once

#include "core/method.h"

enum { NQ_MAX_KERNELS = 4 };

/* The kernels that can run here, best first. Returns how many. Two builds may share the name "avx512". */
int nq_kernels_usable(const nq_kernel *kernels[NQ_MAX_KERNELS]);

/* The best usable kernel of that name; of all, for NULL or "auto". */
nq_status nq_kernel_choose(const char *name, const nq_kernel **kernel, nq_error *err);

const char *nq_kernel_name(const nq_kernel *kernel);
