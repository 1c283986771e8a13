#include "kernels/harness.h"

#include <stdlib.h>

#include "core/join/tuning.h"

long passed, failed;

void must(nq_status status, const nq_error *error)
{
    if (status != NQ_OK) {
        printf("FAILED: %s\n", error->message);
        exit(1);
    }
}

nq_problem problem_of(int n, const char *cells, nq_choices choices)
{
    nq_error error;
    nq_board board;
    nq_problem problem;
    must(nq_board_from_query(&(nq_query){.n = n, .board = cells}, &board, &error), &error);
    must(nq_problem_define(&problem, &board, choices, &error), &error);
    return problem;
}

nq_problem split_problem(int n)
{
    return problem_of(n, NULL, (nq_choices){.method = NQ_METHOD_SPLIT, .depth = NQ_DEPTH_AUTO});
}

bench open_bench(nq_problem problem, nq_setup setup)
{
    bench b;
    nq_error error;
    must(nq_plan_create(&b.plan, &problem, NULL, &error), &error);
    must(nq_counter_create(&b.counter, &problem, &setup, &error), &error);
    return b;
}

uint64_t count_units(const bench *b, const nq_start *start, uint64_t units)
{
    nq_error error;
    nq_tally tally = {0};
    must(nq_counter_run(b->counter, start, units, &tally, &error), &error);
    return (uint64_t)tally.count;
}

void close_bench(bench *b)
{
    nq_counter_free(b->counter);
    nq_plan_free(&b->plan);
}

bench open_route(nq_problem problem, const nq_kernel *kernel, int route)
{
    static const nq_split_tuning
        short_lists = {.longest_list = 5},
        dense = {.join = NQ_JOIN_DENSE, .cell_bits = 4, .longest_list = 5},
        planes = {.join = NQ_JOIN_PLANES, .cell_bits = 6, .longest_list = 60, .cuts_probes = true},
        sparse = {.join = NQ_JOIN_SPARSE, .cell_bits = 4, .longest_list = 5, .cuts_probes = true, .wide = true};
    const nq_setup routes[SPLIT_ROUTES] = {
        {.kernel = kernel},
        {.kernel = kernel, .recount = true, .cache_bytes = 1, .tuning = &short_lists},
        {.kernel = kernel, .tuning = &dense},
        {.kernel = kernel, .tuning = &planes},
        {.kernel = kernel, .cache_bytes = 1, .tuning = &sparse},
        {.kernel = kernel, .recount = true}};
    problem.independent = route == SPLIT_ROUTES - 1;
    return open_bench(problem, routes[route]);
}
