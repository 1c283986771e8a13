/* Checks the units of the split with symmetry, by the rules of docs/units.md as src/core/independent has them. */
#pragma once

#include "core/independent/rules.h"
#include "core/kernel.h"
#include "naive.h"

/* Those of numbering 2. */
nq_rules *open_rules(int n);
void close_rules(nq_rules *rules);

/* Every unit of both numberings, on every route and by the independent recount, against the naive solver's solutions.
 */
void check_split_units(const nq_kernel *kernel, int n, const naive_list *solutions);

/* The same for each join, with every placement listed so often that counters overflow as on the largest boards. */
void check_repeated_placements(const nq_kernel *kernel);

/* What the plain split makes of a unit, pattern by pattern. */
uint64_t plain_unit_count(const nq_kernel *kernel, const nq_rules *rules, uint64_t unit);

/* A unit of each family of some boards against that, with every number of members to a tree. */
void check_families(const nq_kernel *kernel, uint64_t seed);
