/* The spread rule: skips patterns whose rows and columns are too close together to hold their queens.
 *
 * The k queens of one colour have k different values of (row + column) / 2, and k different ones of (row - column) / 2.
 * Each list has a variance of at least (k^2 - 1) / 12, and the two variances add up to half of Var(rows) +
 * Var(columns). So Var(rows) + Var(columns) >= (k^2 - 1) / 3.
 *
 * A spread is k^2 times a variance, which makes it a whole number. For example, four queens need spreads that add up to
 * 80. Four lines side by side have only 20, so no 4 by 4 corner of the board holds four queens of one colour. */
#pragma once

#include "core/join/lines.h"

/* The spread of some lines together with `others`, a set of the other parity. */
int nq_spread(nq_line_set lines, unsigned others);

/* The largest spread that they have in any pattern of so many queens. */
int nq_widest_spread(int n, nq_line_set lines, int queens);

/* The least spread that the columns can have, given that of the rows. The division leaves no remainder. */
static inline int nq_needed_spread(int queens, int rows_spread)
{
    return queens * queens * (queens * queens - 1) / 3 - rows_spread;
}

static inline bool nq_spreads_suffice(int queens, int rows_spread, int columns_spread)
{
    return columns_spread >= nq_needed_spread(queens, rows_spread);
}
