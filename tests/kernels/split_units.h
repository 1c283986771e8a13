/* Checks the units of the split with symmetry, by the rules of docs/units.md. */
#pragma once

#include "core/kernel.h"
#include "kernels/rules.h"
#include "naive.h"

/* Every unit of both numberings, on every route, against the naive solver's solutions. */
void check_split_units(const nq_kernel *kernel, int n, const naive_list *solutions);

/* What the plain split makes of a unit, pattern by pattern. */
uint64_t plain_unit_count(const nq_kernel *kernel, const rule_family *family, uint64_t unit);

/* A unit of each family of some boards against that, with pools of every size. */
void check_pools(const nq_kernel *kernel, uint64_t seed);
