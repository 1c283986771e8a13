/* The table of kernels, and the choice among them by what the CPU and the operating system support. */
#pragma once

#include "base/error.h"
#include "core/kernel.h"

enum { NQ_MAX_KERNELS = 8 };

/* "auto", then each name in the table, usable here or not; NULL beyond the last. An nq_names. */
const char *nq_kernel_choice(int index);

/* The kernels that can run here, best first. Returns how many. Two may have the same name. */
int nq_kernels_usable(const nq_kernel *kernels[NQ_MAX_KERNELS]);

/* The best usable kernel of that name; of all, for NULL or "auto". */
nq_status nq_kernel_choose(const char *name, const nq_kernel **kernel, nq_error *err);

/* Whether a core reads its level 3 cache much more slowly than one of AMD's does. Intel's servers reach it over a mesh.
 */
bool nq_level_3_is_slow(void);
