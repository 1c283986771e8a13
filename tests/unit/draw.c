/* What a sample draws, from made-up runs. */
#include <stdio.h>
#include <string.h>

#include "naive.h"
#include "unit/check.h"
#include "verify/draw.h"

enum { RECORDS = 120, MOST_HOSTS = 12, MOST_LAYERS = 6 };

/* Record i has unit i. */
typedef struct {
    nq_filed_record records[RECORDS];
    nq_origin origins[RECORDS];
    nq_range all;
    nq_ledger ledger;
    nq_plan plan;
    nq_factors factors;
} made_up_run;

static void set_origin(made_up_run *run, int record, unsigned host, unsigned kernel)
{
    snprintf(run->origins[record].host, NQ_HOST_CHARS, "node%u", host);
    snprintf(run->origins[record].kernel, NQ_KERNEL_CHARS, "kernel%u", kernel % 10);
}

/* All records are of host 0 and kernel 0 so far. */
static void begin_run(made_up_run *run, int layers)
{
    *run = (made_up_run){.all = {0, RECORDS},
                         .ledger = {.manifest = {.units = RECORDS, .block_units = 4},
                                    .wanted = {&run->all, 1, 1, RECORDS},
                                    .records = run->records,
                                    .record_count = RECORDS,
                                    .origins = run->origins,
                                    .origin_count = RECORDS},
                         .plan.layers = layers};
    for (int layer = 0; layer <= layers; layer++)
        run->plan.layer_begin[layer] = layer * RECORDS / layers;
    for (uint32_t i = 0; i < RECORDS; i++) {
        run->records[i] = (nq_filed_record){.units = {i, i + 1}, .origin = i};
        set_origin(run, (int)i, 0, 0);
    }
}

static nq_ranges draw(made_up_run *run, uint64_t wanted, uint64_t seed, nq_part part)
{
    nq_ranges drawn = {0};
    nq_factors_free(&run->factors);
    CU_ASSERT(nq_factors_create(&run->factors, &run->ledger, &run->plan) &&
              nq_draw_records(&run->factors, (nq_draw_request){wanted, seed, part}, &drawn));
    return drawn;
}

/* How many different values the drawn records have. */
static size_t covered(const made_up_run *run, const nq_ranges *drawn, nq_factor factor)
{
    uint32_t values = 0;
    for (size_t i = 0; i < drawn->count; i++)
        values |= 1U << nq_factor_level(&run->factors, drawn->items[i].begin, factor);
    return nq_popcount(values);
}

/* Until all values are covered, each record must bring a new one. */
TEST(no_record_is_a_repeat_while_some_value_is_not_covered)
{
    static made_up_run run;
    for (uint64_t round = 0, seed = 13; round < 60; round++) {
        begin_run(&run, 1 + (int)naive_random(&seed, MOST_LAYERS));
        unsigned hosts = 1 + naive_random(&seed, MOST_HOSTS);
        for (int i = 0; i < RECORDS; i++) { /* the higher hosts are rare */
            unsigned host = naive_random(&seed, 1 + naive_random(&seed, hosts));
            set_origin(&run, i, host, naive_random(&seed, 50) ? host % 2 : 2);
        }
        for (size_t wanted = 1, before = 0; wanted <= MOST_HOSTS + MOST_LAYERS + 3; wanted++) {
            nq_ranges drawn = draw(&run, wanted, round, (nq_part){0});
            size_t values = 0, all = 0;
            for (nq_factor factor = 0; factor < NQ_FACTORS; factor++) {
                values += covered(&run, &drawn, factor);
                all += run.factors.levels[factor];
            }
            CU_ASSERT(drawn.count == wanted && (values > before || values == all));
            before = values;
            nq_ranges_free(&drawn);
        }
        nq_factors_free(&run.factors);
    }
}

TEST(the_fewest_records_find_a_host_and_a_kernel_that_made_only_one)
{
    static made_up_run run;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        begin_run(&run, 3);
        set_origin(&run, (int)(seed % 40), 1, 0);
        set_origin(&run, (int)(40 + seed % 80), 0, 1);
        nq_ranges drawn = draw(&run, 3, seed, (nq_part){0});
        CU_ASSERT(covered(&run, &drawn, NQ_HOST) == 2 && covered(&run, &drawn, NQ_KERNEL) == 2 &&
                  covered(&run, &drawn, NQ_LAYER) == 3);
        nq_ranges_free(&drawn);
        nq_factors_free(&run.factors);
    }
}

TEST(every_record_is_as_likely_as_any_other_of_its_kind)
{
    enum { DRAWS = 2000, WANTED = 12, EXPECTED = DRAWS * WANTED / RECORDS, MARGIN = 60 /* 4.5 standard deviations */ };
    static made_up_run run;
    int times[RECORDS] = {0};
    begin_run(&run, 4);
    for (uint64_t seed = 1; seed <= DRAWS; seed++) {
        nq_ranges drawn = draw(&run, WANTED, seed, (nq_part){0});
        for (size_t i = 0; i < drawn.count; i++)
            times[drawn.items[i].begin]++;
        nq_ranges_free(&drawn);
    }
    for (int i = 0; i < RECORDS; i++)
        CU_ASSERT(times[i] > EXPECTED - MARGIN && times[i] < EXPECTED + MARGIN);
    nq_factors_free(&run.factors);
}

TEST(a_part_draws_only_its_own_records)
{
    static made_up_run run;
    begin_run(&run, 2);
    nq_ranges drawn = draw(&run, NQ_SAMPLE_ALL, 1, (nq_part){2, 3});
    CU_ASSERT_EQUAL(drawn.count, RECORDS / 3);
    for (size_t i = 0; i < drawn.count; i++)
        CU_ASSERT_EQUAL(drawn.items[i].begin / 4 % 3, 1);
    nq_ranges_free(&drawn);
    nq_factors_free(&run.factors);
}
