/* Checks the plain split on seeded random boards. */
#pragma once

#include <stdint.h>

#include "core/kernel.h"

/* Unit by unit against the naive solver, and in total against the row-by-row search. */
void check_plain_split(const nq_kernel *kernel, uint64_t seed);
