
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

static nq_setup best_setup(nq_join_kind join)
{
    static const nq_split_tuning tunings[] = {
        {.join = NQ_JOIN_AUTO}, {.join = NQ_JOIN_DENSE}, {.join = NQ_JOIN_PLANES}, {.join = NQ_JOIN_SPARSE}};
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

/* One unit of each of the first layers. */
static void compare_joins(int n, int layers)
{
    nq_problem problem = problem_of(n, NQ_METHOD_SPLIT, NQ_DEPTH_AUTO);
    nq_plan plan;
    REQUIRE(nq_plan_create(&plan, &problem, NULL, NULL) == NQ_OK);
    for (const uint64_t *layer = plan.layer_begin; layer < plan.layer_begin + layers; layer++) {
        nq_start start = {.unit = (15 * layer[0] + layer[1]) / 16};
        nq_u128 dense = count_units(&problem, best_setup(NQ_JOIN_DENSE), start, 1);
        CU_ASSERT(dense > 0 && dense == count_units(&problem, best_setup(NQ_JOIN_SPARSE), start, 1));
        CU_ASSERT(dense == count_units(&problem, best_setup(NQ_JOIN_PLANES), start, 1));
    }
    nq_plan_free(&plan);
}

TEST(the_joins_agree_on_large_boards)
{
    compare_joins(24, 3);
    compare_joins(25, 3);
}

/* No small board has a solution with nine or more queens in a quarter, so their codes are checked directly. */
TEST(quarters_list_every_placement_with_its_own_code)
{
    const nq_split_loops *loops = best_setup(NQ_JOIN_AUTO).kernel->loops->split;
    static nq_quarter quarter;
    for (int queens = 1; queens <= NQ_MAX_QUEENS; queens++) {
        nq_placements list = {0};
        unsigned lines = nq_low_bits(queens);
        REQUIRE(nq_quarter_load(&quarter, loops->grow_level, nq_centre_of(24, true), (nq_area){.rows = {lines, 0}}) &&
                loops->list_placements(&quarter, lines, 0, 0, &list));
        CU_ASSERT_EQUAL(nq_published_compare(queens, list.size), NQ_MATCHES_OEIS); /* a full square of that size */
        for (size_t i = 0; i < list.size; i++) {
            unsigned columns = 0;
            for (int digit = 0; digit < quarter.digits; digit++) {
                int size = NQ_MIN(queens - 2 * digit, 2);
                for (size_t value = nq_digit_of(&list, i, digit) - (size == 1); size--; value /= 16)
                    columns |= 1U << value % 16;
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

/* At N = 31 the first unit takes a minute. */
TEST(every_size_has_a_split_plan_and_counts_its_end_units)
{
    for (int n = 19; n <= NQ_MAX_N; n++) {
        nq_problem problem = problem_of(n, NQ_METHOD_AUTO, NQ_DEPTH_AUTO);
        nq_plan plan;
        REQUIRE(problem.method == NQ_METHOD_SPLIT && nq_plan_create(&plan, &problem, NULL, NULL) == NQ_OK);
        if (n != 31) {
            nq_u128 dense = count_units(&problem, best_setup(NQ_JOIN_DENSE), (nq_start){0}, 1);
            CU_ASSERT(dense == count_units(&problem, best_setup(NQ_JOIN_PLANES), (nq_start){0}, 1));
            CU_ASSERT(dense == count_units(&problem, best_setup(NQ_JOIN_SPARSE), (nq_start){0}, 1));
        }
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
