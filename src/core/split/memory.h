/* How much memory a counter of the split takes. */
#pragma once

#include "core/problem.h"

/* For so many lanes in all, of which one colour has at most `colour_lanes`; placements in stored levels; and cells. */
double nq_split_bytes(int n, double lanes, double colour_lanes, double stored, double cells);

/* The tables of the worst stretch of an empty board, estimated from above. */
uint64_t nq_split_table_bytes(const nq_problem *problem);
#include "core/method.h"
typedef struct { int bays; size_t bay_bytes; } nq_shelf_size;
static inline nq_shelf_size nq_split_shelf_size(int n, int threads, uint64_t bytes) { (void)n; return (nq_shelf_size){threads > 1 ? 2 : 1, bytes}; }
static inline size_t nq_spare_bytes(int n) { (void)n; return 256 << 20; }
static inline nq_sharing nq_split_sharing(const nq_problem *p, int threads) { (void)p; (void)threads; return (nq_sharing){1, 8000000000}; }
