/* What the checks of kernels-agree share. */
#pragma once

#include <stdio.h>

#include "core/solve.h"

extern long passed, failed;

#define CHECK(condition, format, ...) \
    ((condition) ? (void)passed++ : (void)(failed++ < 20 && printf("FAILED: " format "\n", __VA_ARGS__)))

/* Ends the program unless the status is NQ_OK. */
void must(nq_status status, const nq_error *error);

/* `cells` as in nq_query. */
nq_problem problem_of(int n, const char *cells, nq_choices choices);

/* The empty board, by the split with symmetry. */
nq_problem split_problem(int n);

typedef struct {
    nq_plan plan;
    nq_counter *counter;
} bench;

bench open_bench(nq_problem problem, nq_setup setup);
uint64_t count_units(const bench *b, const nq_start *start, uint64_t units);
void close_bench(bench *b);

/* The ways in which the split is checked: as it runs, as it recounts, with each join forced, and by the independent
 * recount. The four in the middle take the paths of the largest boards. */
enum { SPLIT_ROUTES = 6 };
bench open_route(nq_problem problem, const nq_kernel *kernel, int route);
