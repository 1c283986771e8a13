#include <math.h>

#include "core/join/loops.h"
#include "core/join/tuning.h"
#include "core/kernels/dispatch.h"
#include "core/team.h"
#include "job/cluster.h"
#include "job/forecast.h"
#include "os/memory_limit.h"
#include "unit/check.h"

/* A cheap layer of many units, a dear one of few, and two tiny ones. Units vary widely, and at random. */
static const nq_plan layered = {.units = 20000, .layers = 4, .layer_begin = {0, 18000, 19900, 19990, 20000}};

static double cost_s(uint64_t unit, uint64_t world)
{
    uint64_t seed = unit * 1000 + world;
    return (unit < 18000 ? 1 : 30) * (double)nq_random(&seed, 1000) / 500;
}

static nq_forecast sample_for(int seconds, uint64_t world, nq_samples *samples)
{
    nq_samples_init(samples, &layered);
    for (nq_sample sample; nq_samples_next(samples, seconds, &sample); seconds--) {
        sample.unit_s = sample.alone_s = cost_s(sample.unit, world);
        sample.spent_s = 1;
        nq_samples_add(samples, &sample);
    }
    return nq_samples_forecast(samples);
}

TEST(the_margin_holds_the_truth_and_narrows_with_time)
{
    int held = 0;
    for (uint64_t world = 0; world < 100; world++) {
        double truth_s = 0;
        for (uint64_t unit = 0; unit < layered.units; unit++)
            truth_s += cost_s(unit, world);
        nq_samples samples;
        nq_forecast brief = sample_for(0, world, &samples), full = sample_for(400, world, &samples);
        CU_ASSERT(brief.samples == 8 && brief.covers_all && full.samples > 390);
        CU_ASSERT(full.margin_s < 0.08 * truth_s); /* without layers it would be 0.27 */
        CU_ASSERT(samples.layers == 2 && samples.of_layer[1].done > 2 * samples.of_layer[0].done);
        held += (fabs(brief.cpu_s - truth_s) < brief.margin_s) + (fabs(full.cpu_s - truth_s) < full.margin_s);
    }
    CU_ASSERT(held >= 180);
}

TEST(a_trend_within_a_layer_hardly_widens_the_margin)
{
    static const nq_plan plan = {.units = 10000, .layers = 1, .layer_begin = {0, 10000}};
    nq_samples samples;
    nq_samples_init(&samples, &plan);
    nq_sample sample;
    for (int left_s = 60; nq_samples_next(&samples, left_s, &sample); left_s--) {
        sample.unit_s = pow((double)sample.unit / 10000, 2) * 3;
        sample.spent_s = 1;
        nq_samples_add(&samples, &sample);
    }
    nq_forecast forecast = nq_samples_forecast(&samples);
    CU_ASSERT(fabs(forecast.cpu_s - 10000) < forecast.margin_s && forecast.margin_s < 500); /* without strata, 2400 */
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

TEST(a_sample_of_bands_is_on_average_the_whole_unit)
{
    const nq_kernel *real;
    REQUIRE(nq_kernel_choose(NULL, &real, NULL) == NQ_OK);
    real_loops = real->loops->split;
    nq_split_loops split = *real_loops;
    split.dense_fill = counting_fill;
    nq_loops loops = {real->loops->search, &split};
    nq_kernel kernel = {.loops = &loops};
    nq_split_tuning tuning = {.join = NQ_JOIN_DENSE, .longest_list = 100};
    nq_setup setup = {.kernel = &kernel, .tuning = &tuning};
    nq_problem problem = {.board = nq_board_empty(18), .method = NQ_METHOD_SPLIT, .numbering = 2, .symmetry = true};
    nq_counter *counter;
    REQUIRE(nq_counter_create(&counter, &problem, &setup, NULL) == NQ_OK);
    const nq_start start = {.unit = 1000};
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
