/* Estimates the time and memory of the plain split, from the board alone. It uses random descents with fixed seeds, and
 * neither a clock nor the CPU's type, so every rank and every site comes to the same figures.
 *
 * The seconds are those of one core of a recent x86 server. They are right within a factor of two on nine boards in
 * ten, and too few for open boards from about N = 26 on. */
#pragma once

#include "core/plain/row_sets.h"
#include "core/problem.h"

/* The mean time of a unit. Above 0, even where there are no units. */
double nq_plain_unit_s(const nq_board *board, const nq_row_sets *sets);

/* Whether it is faster than the row-by-row search. */
bool nq_plain_wins(const nq_board *board);

/* The tables of the worst unit, estimated from above. */
uint64_t nq_plain_table_bytes(const nq_problem *problem);
