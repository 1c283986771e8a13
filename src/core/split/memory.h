/* How much memory a counter of the split method takes. */
#pragma once

#include "core/problem.h"

/* The tables of the worst stretch, estimated from above. */
uint64_t nq_split_table_bytes(const nq_problem *problem);
