
#include "core/join/loops.h"
#include "core/join/spread.h"
#include "core/join/tuning.h"
#include "core/kernels/dispatch.h"
#include "core/published.h"
#include "core/solve.h"
#include "unit/check.h"

static nq_problem problem_of(int n, nq_method method, int depth)
{
    nq_board board = nq_board_empty(n);
    nq_problem problem = {0};
    CU_ASSERT_EQUAL(nq_problem_define(&problem, &board, (nq_choices){.method = method, .depth = depth}, NULL), NQ_OK);
    return problem;
}

static nq_setup best_setup(nq_join join)
{
    static const nq_split_tuning tunings[] = {
        {.join = NQ_JOIN_AUTO}, {.join = NQ_JOIN_DENSE}, {.join = NQ_JOIN_SPARSE}};
    nq_setup setup = {.tuning = &tunings[join]};
    CU_ASSERT_EQUAL(nq_kernel_choose(NULL, &setup.kernel, NULL), NQ_OK);
    return setup;
}

static nq_u128 count_units(const nq_problem *problem, nq_setup setup, nq_start start, uint64_t units)
{
    nq_counter *counter = NULL;
    nq_tally tally = {0};
    CU_ASSERT(nq_counter_create(&counter, problem, &setup, NULL) == NQ_OK &&
              nq_counter_run(counter, &start, units, &tally, NULL) == NQ_OK);
    nq_counter_free(counter);
    return tally.count;
}

/* One unit from the middle of each of the layers with up to so many queens in the larger colour. */
static void compare_joins(int n, int most_queens)
{
    nq_patterns patterns;
    REQUIRE(nq_patterns_create(&patterns, n, NULL) == NQ_OK);
    nq_problem problem = problem_of(n, NQ_METHOD_SPLIT, NQ_DEPTH_AUTO);
    nq_u128 sum = 0;
    for (size_t first = 0, end = 0; first < patterns.stretch_count && patterns.stretches[first].queens <= most_queens;
         first = end) {
        while (end < patterns.stretch_count && patterns.stretches[end].queens == patterns.stretches[first].queens)
            end++;
        const nq_stretch *stretch = &patterns.stretches[(3 * first + end) / 4];
        nq_start start = {.unit = stretch->first_unit + stretch->units * 2 / 3};
        nq_u128 dense = count_units(&problem, best_setup(NQ_JOIN_DENSE), start, 1);
        CU_ASSERT(dense == count_units(&problem, best_setup(NQ_JOIN_SPARSE), start, 1));
        CU_ASSERT(dense == count_units(&problem, best_setup(NQ_JOIN_AUTO), start, 1));
        sum += dense;
    }
    CU_ASSERT(sum > 1000);
    nq_patterns_free(&patterns);
}

TEST(dense_and_sparse_joins_agree_on_large_boards)
{
    compare_joins(24, 18);
    compare_joins(25, 15);
}

/* No small board has a solution with nine or more queens in a quarter, so their codes are checked directly. */
TEST(quarters_list_every_placement_with_its_own_code)
{
    const nq_split_loops *loops = best_setup(NQ_JOIN_AUTO).kernel->loops->split;
    static nq_quarter quarter;
    for (int queens = 1; queens <= NQ_MAX_QUEENS; queens++) {
        nq_placements list = {0};
        unsigned lines = nq_low_bits(queens);
        REQUIRE(nq_quarter_load(&quarter, loops->grow_level, 24, (nq_line_set){lines, 0}, 0) &&
                loops->list_placements(&quarter, lines, 0, 0, &list));
        CU_ASSERT_EQUAL(nq_published_compare(queens, list.size), NQ_MATCHES_OEIS); /* a full square of that size */
        for (size_t i = 0; i < list.size; i++) {
            unsigned columns = 0;
            for (int digit = 0; digit < quarter.digits; digit++) {
                int size = quarter.first_queen[digit + 1] - quarter.first_queen[digit];
                for (size_t value = nq_digit_of(&list, i, digit) - (size == 1); size--; value /= 12)
                    columns |= 1U << value % 12;
            }
            CU_ASSERT_EQUAL(columns, lines);
        }
        nq_placements_free(&list);
    }
    nq_quarter_free(&quarter);
}

TEST(no_quarter_needs_more_than_twelve_queens)
{
    for (int n = 25; n <= NQ_MAX_N; n++)
        for (int queens = 2 * NQ_MAX_QUEENS + 1 + (n % 2 == 0); queens <= n; queens += 2 - n % 2) {
            int widest = 0;
            for (nq_line_set lines = {0, 0}; lines.set < 1U << nq_lines(n, 0); lines.set++)
                for (int size = queens / 2; size <= (queens + 1) / 2; size++)
                    if (nq_popcount(lines.set) == size && queens - size <= nq_lines(n, 1))
                        widest = NQ_MAX(widest, nq_widest_spread(n, lines, queens));
            CU_ASSERT_FALSE(nq_spreads_suffice(queens, widest, widest));
        }
}

/* The first unit has the most shifts, and at N = 29 its cells outgrow 16 bits. At N = 31 it takes a minute. */
TEST(every_size_has_a_split_plan_and_counts_its_end_units)
{
    for (int n = 19; n <= NQ_MAX_N; n++) {
        nq_problem problem = problem_of(n, NQ_METHOD_AUTO, NQ_DEPTH_AUTO);
        nq_plan plan;
        REQUIRE(problem.method == NQ_METHOD_SPLIT && nq_plan_create(&plan, &problem, NULL, NULL) == NQ_OK);
        CU_ASSERT(n == 31 || count_units(&problem, best_setup(NQ_JOIN_DENSE), (nq_start){0}, 1) ==
                                 count_units(&problem, best_setup(NQ_JOIN_SPARSE), (nq_start){0}, 1));
        CU_ASSERT(count_units(&problem, best_setup(NQ_JOIN_AUTO), (nq_start){.unit = plan.units - 1}, 1) == 0);
        nq_plan_free(&plan);
    }
}

TEST(a_thinned_index_locates_units_as_a_walk_does)
{
    nq_problem problem = problem_of(14, NQ_METHOD_PREFIX, 5);
    nq_plan plan;
    REQUIRE(nq_plan_create(&plan, &problem, NULL, NULL) == NQ_OK);
    CU_ASSERT(plan.units > 100000);
    nq_u128 total = 0;
    for (uint64_t unit = 0, size = 1; unit < plan.units; unit += size, size = size * 7 % 4001)
        total += count_units(&problem, best_setup(NQ_JOIN_AUTO), nq_plan_locate(&plan, unit),
                             NQ_MIN(size, plan.units - unit));
    CU_ASSERT(total == 365596);
    nq_plan_free(&plan);
}
