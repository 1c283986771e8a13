#include <math.h>

#include "core/join/loops.h"
#include "core/join/tuning.h"
#include "core/kernels/dispatch.h"
#include "core/team.h"
#include "job/cluster.h"
#include "job/forecast.h"
#include "os/memory_limit.h"
#include "unit/check.h"

/* A stretch of many cheap units, and one of a few dear ones. Its costs have that about right, but units vary widely,
 * and at random. */
static uint64_t begins[] = {0, 18000, 20000};
static double fair_costs[] = {0, 18000, 18000 + 20 * 2000}, equal_costs[] = {0, 18000, 20000};
static const nq_plan fair = {
    .units = 20000, .stretches = 2, .stretch_begin = begins, .cost_before = fair_costs, .cost_margin = 0.1};
static const nq_plan flat = {.units = 20000, .stretches = 2, .stretch_begin = begins, .cost_before = equal_costs};
static const double TABLES_S = 500;

static double unit_s(uint64_t unit, uint64_t world)
{
    uint64_t seed = unit * 1000 + world;
    return (unit < 18000 ? 1 : 30) * (double)nq_random(&seed, 1000) / 500;
}

static nq_forecast take_samples(const nq_plan *plan, const nq_ranges *wanted, int count, uint64_t world)
{
    nq_samples samples;
    CU_ASSERT_FATAL(nq_samples_create(&samples, plan, wanted, world));
    while (count--) {
        nq_sample sample = nq_samples_next(&samples);
        CU_ASSERT(nq_ranges_hold(wanted, sample.around) && sample.around.begin <= sample.unit &&
                  sample.unit < sample.around.end);
        nq_samples_add(&samples, sample, (nq_times){unit_s(sample.unit, world), TABLES_S});
    }
    nq_forecast forecast = nq_samples_forecast(&samples);
    nq_samples_free(&samples);
    return forecast;
}

/* In how many of 100 worlds the margin holds the truth. The wanted units must touch both stretches. */
static int worlds_held(const nq_plan *plan, const nq_ranges *wanted, int count, double widest_margin)
{
    int held = 0;
    for (uint64_t world = 0; world < 100; world++) {
        double truth_s = 2 * TABLES_S;
        for (const nq_range *range = wanted->items; range < wanted->items + wanted->count; range++)
            for (uint64_t unit = range->begin; unit < range->end; unit++)
                truth_s += unit_s(unit, world);
        nq_forecast forecast = take_samples(plan, wanted, count, world);
        CU_ASSERT(forecast.samples == (uint64_t)count && forecast.margin_s < widest_margin * truth_s);
        held += fabs(forecast.cpu_s - truth_s) < forecast.margin_s;
    }
    return held;
}

TEST(the_margin_holds_the_truth_and_narrows_with_samples_and_with_good_costs)
{
    nq_ranges all = {.items = &(nq_range){0, 20000}, .count = 1};
    CU_ASSERT(worlds_held(&fair, &all, 8, 1) >= 90);
    CU_ASSERT(worlds_held(&fair, &all, 400, 0.08) >= 90);
    CU_ASSERT(worlds_held(&flat, &all, 400, 0.25) >= 90);
    CU_ASSERT(take_samples(&flat, &all, 400, 0).margin_s > 2 * take_samples(&fair, &all, 400, 0).margin_s);
}

TEST(a_forecast_of_some_units_samples_only_those_and_bears_all_their_tables)
{
    nq_ranges some = {.items = (nq_range[]){{7, 300}, {9000, 9001}, {17900, 18010}, {19990, 20000}}, .count = 4};
    CU_ASSERT(worlds_held(&fair, &some, 400, 0.05) >= 90);
}

TEST(a_trend_hardly_widens_the_margin)
{
    nq_ranges all = {.items = &(nq_range){0, 20000}, .count = 1};
    nq_samples samples;
    REQUIRE(nq_samples_create(&samples, &flat, &all, 1));
    for (int i = 0; i < 60; i++) {
        nq_sample sample = nq_samples_next(&samples);
        nq_samples_add(&samples, sample, (nq_times){pow((double)sample.unit / 20000, 2) * 3, 0});
    }
    nq_forecast forecast = nq_samples_forecast(&samples);
    CU_ASSERT(fabs(forecast.cpu_s - 20000) < forecast.margin_s && forecast.margin_s < 1000); /* without strata, 4700 */
    nq_samples_free(&samples);
}

TEST(each_board_of_the_split_has_costs_that_ascend_and_add_up)
{
    double smaller_cost = 0;
    for (int n = 16; n <= NQ_MAX_N; n++) {
        nq_problem problem = {.board = nq_board_empty(n), .method = NQ_METHOD_SPLIT, .numbering = 2, .symmetry = true};
        nq_plan plan;
        REQUIRE(nq_plan_create(&plan, &problem, NULL, NULL) == NQ_OK);
        double cost = nq_plan_cost(&plan, 0, plan.units), sum = 0;
        for (size_t i = 0; i < plan.stretches; i++)
            CU_ASSERT(nq_plan_unit_cost(&plan, i) > 0);
        for (uint64_t i = 0; i < 7; i++)
            sum += nq_plan_cost(&plan, plan.units * i / 7, plan.units * (i + 1) / 7);
        CU_ASSERT_DOUBLE_EQUAL(sum, cost, 1e-9 * cost);
        CU_ASSERT(plan.cost_margin > 0 && cost > 1.5 * smaller_cost && (n == 16 || cost < 20 * smaller_cost));
        smaller_cost = cost;
        nq_plan_free(&plan);
    }
}

/* A clock that counts the probes which the split has joined, so that no test depends on speed. */
static double joined;
static const nq_split_loops *real_loops;

static double joined_clock(void)
{
    return joined;
}

static bool counting_fill(const nq_tree *tree, nq_band *band)
{
    joined += (double)band->probes.size;
    return real_loops->dense_fill(tree, band);
}

static bool counting_weigh(const nq_tree *tree, nq_band *band, nq_u128 *total)
{
    joined += (double)band->probes.size;
    return real_loops->sparse_weigh(tree, band, total);
}

static void compare_bands_with_unit(nq_join_kind join)
{
    const nq_kernel *real;
    REQUIRE(nq_kernel_choose(NULL, &real, NULL) == NQ_OK);
    real_loops = real->loops->split;
    nq_split_loops split = *real_loops;
    split.dense_fill = counting_fill;
    split.sparse_weigh = counting_weigh;
    nq_loops loops = {real->loops->search, &split};
    nq_kernel kernel = {.loops = &loops};
    nq_split_tuning tuning = {.join = join, .longest_list = 100};
    nq_setup setup = {.kernel = &kernel, .tuning = &tuning};
    nq_problem problem = {.board = nq_board_empty(18), .method = NQ_METHOD_SPLIT, .numbering = 2, .symmetry = true};
    nq_counter *counter;
    REQUIRE(nq_counter_create(&counter, &problem, &setup, NULL) == NQ_OK);
    const nq_start start = {.unit = 1000};
    joined = 0;
    CU_ASSERT(nq_counter_run(counter, &start, 1, &(nq_tally){0}, NULL) == NQ_OK);
    double whole = joined;
    joined = 0;
    nq_sampling sampling = {.seed = 1, .clock_s = joined_clock};
    for (int i = 0; i < 400; i++)
        CU_ASSERT(nq_counter_seek(counter, &start, NULL) == NQ_OK &&
                  nq_counter_sample(counter, 1, &sampling, NULL) == NQ_OK);
    CU_ASSERT(sampling.units == 400 && joined < 400 * whole / 3);
    CU_ASSERT_DOUBLE_EQUAL((joined + sampling.skipped_s) / 400, whole, 0.05 * whole);
    nq_counter_free(counter);
}

TEST(a_sample_of_bands_is_on_average_the_whole_unit)
{
    compare_bands_with_unit(NQ_JOIN_DENSE);
    compare_bands_with_unit(NQ_JOIN_SPARSE); /* which skips a band whose weights are all zero */
}

TEST(a_node_gets_as_many_threads_as_its_cores_and_memory_allow)
{
    nq_problem problem = {.board = nq_board_empty(28), .method = NQ_METHOD_SPLIT, .numbering = 2, .symmetry = true};
    nq_needs needs = nq_needs_of(&problem);
    uint64_t team = nq_threads_bytes(needs, 8);
    nq_fit fit;
    REQUIRE(nq_cluster_fit((nq_cluster){4, 64, 9 * team}, &problem, 0, &fit, NULL) == NQ_OK);
    CU_ASSERT(fit.ranks_per_node == 1 && fit.threads == 64 && fit.node_bytes > nq_rank_bytes(8 * team, 64, false));
    REQUIRE(nq_cluster_fit((nq_cluster){4, 64, 5 * team / 2}, &problem, 0, &fit, NULL) == NQ_OK);
    CU_ASSERT(fit.ranks_per_node == 1 && fit.threads == 16);
    REQUIRE(nq_cluster_fit((nq_cluster){4, 64, 3 * team}, &problem, 8, &fit, NULL) == NQ_OK);
    CU_ASSERT(fit.ranks_per_node == 2 && fit.threads == 8);
    CU_ASSERT_EQUAL(nq_cluster_fit((nq_cluster){4, 64, nq_threads_bytes(needs, 1)}, &problem, 0, &fit, NULL),
                    NQ_ERR_INPUT);
    CU_ASSERT_EQUAL(nq_cluster_fit((nq_cluster){4, 4, 9 * team}, &problem, 8, &fit, NULL), NQ_ERR_INPUT);
}
