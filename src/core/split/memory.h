/* How much memory a counter of the split takes. */
#pragma once

#include "core/problem.h"

/* For so many lanes in all, of which one colour has at most `colour_lanes`; placements in stored levels; and cells. */
double nq_split_bytes(int n, double lanes, double colour_lanes, double stored, double cells);

/* The tables of the worst stretch of an empty board, estimated from above. */
uint64_t nq_split_table_bytes(const nq_problem *problem);
