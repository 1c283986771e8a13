#include "schedule/portions.h"
#include "naive.h"
#include "unit/check.h"

enum { UNITS = 12, MOST_THREADS = 9 };

/* Each portion counts a bit of its own, so a unit's count shows exactly which came back, and how often. */
static void drive(const nq_ranges *todo, uint32_t per_unit, unsigned threads, uint64_t *seed, unsigned *times_recorded)
{
    nq_portions *portions = nq_portions_create(todo, per_unit, threads);
    REQUIRE(portions != NULL);
    nq_record out[MOST_THREADS] = {0}, whole;
    for (int steps = 0; nq_portions_left(portions) && steps < 10000; steps++) {
        unsigned thread = naive_random(seed, threads);
        nq_record *record = &out[thread];
        uint64_t unit;
        nq_portion portion;
        if (nq_portions_next(portions, thread, &unit, &portion)) {
            CU_ASSERT(!record->count && portion.count == per_unit);
            *record = (nq_record){.units = {unit, unit + 1}, .count = 1U << portion.index, .seconds = 1, .cpu_s = 2};
        } else if (record->count) {
            nq_record other = {.units = {record->units.end, record->units.end + 1}};
            CU_ASSERT_FALSE(nq_portions_accept(portions, thread, &other, &whole));
            CU_ASSERT(nq_portions_accept(portions, thread, record, &whole));
            CU_ASSERT_FALSE(nq_portions_accept(portions, thread, record, &other));
            record->count = 0;
            if (nq_range_size(whole.units)) {
                times_recorded[whole.units.begin]++;
                CU_ASSERT(whole.count == nq_low_bits((int)per_unit) && (uint32_t)whole.seconds == per_unit &&
                          (uint32_t)whole.cpu_s == 2 * per_unit);
            }
        }
    }
    nq_portions_free(portions);
}

TEST(every_unit_gets_one_record_with_all_its_portions)
{
    for (uint64_t round = 0, seed = 11; round < 200; round++) {
        nq_ranges todo = {0};
        unsigned wanted = 1 + naive_random(&seed, nq_low_bits(UNITS)), times_recorded[UNITS] = {0};
        for (uint64_t unit = 0; unit < UNITS; unit++)
            CU_ASSERT(nq_ranges_add(&todo, (nq_range){unit, unit + (wanted >> unit & 1)}));
        uint32_t per_unit = 2 + naive_random(&seed, 7);
        drive(&todo, per_unit, 1 + naive_random(&seed, MOST_THREADS), &seed, times_recorded);
        for (int unit = 0; unit < UNITS; unit++)
            CU_ASSERT_EQUAL(times_recorded[unit], wanted >> unit & 1);
        nq_ranges_free(&todo);
    }
}
