/* The units of the plain split: the sets of rows that can hold the dark queens, in ascending order as numbers with
 * bit i for row i. This numbering is part of the run format (docs/units.md).
 *
 * A row's queen stands in an even column if the row is even and dark, or odd and light. A board has (n + 1) / 2 even
 * columns, so exactly that many rows must be of those two kinds. On an empty board of N = 4 that leaves the six sets
 * 0000, 0011, 0110, 1001, 1100 and 1111. */
#pragma once

#include "core/board.h"

typedef struct {
    uint64_t count;
    uint32_t dark, undecided; /* the rows whose allowed cells are all dark, and those that have both colours */
    int even_columns;         /* that are left for the queens of the undecided rows */
    uint32_t choose[NQ_MAX_N + 1][NQ_MAX_N + 1]; /* binomial coefficients; 32 choose 16 is below 2^30 */
} nq_row_sets;

void nq_row_sets_init(nq_row_sets *sets, const nq_board *board);

/* The dark rows of a unit. */
uint32_t nq_row_sets_at(const nq_row_sets *sets, uint64_t unit);
