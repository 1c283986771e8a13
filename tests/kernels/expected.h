/* What each unit must count, worked out from the naive solver's solutions by the rules of docs/units.md alone. */
#pragma once

#include "naive.h"

/* For each unit of numbering 1 of the split with symmetry, its count. The caller frees the array. */
uint64_t *expected_format1_counts(int n, const naive_list *solutions, size_t *units);

/* The count of the unit of method prefix, with symmetry, that has this class of edge queens and this prefix. */
uint64_t expected_prefix_count(int n, const naive_list *solutions, uint32_t edges, const uint8_t *prefix, int depth);
