#include <string.h>

#include "naive.h"
#include "run/work/schedule.h"
#include "unit/check.h"

enum { MOST_UNITS = 4000, MOST_SLOTS = 40 };

typedef struct {
    nq_range out[NQ_CHUNKS_OUT];
    int count;
} slot;

TEST(parts_take_every_unit_once)
{
    for (uint64_t units = 0; units < 70; units += 3)
        for (uint64_t block = 1; block < 9; block += 3)
            for (uint32_t parts = 1; parts < 80; parts += 6) {
                uint64_t sum = 0;
                for (nq_part part = {1, parts}; part.index <= parts; part.index++) {
                    uint64_t held = 0;
                    for (uint64_t unit = 0; unit < units + 2; unit++) {
                        bool holds = nq_part_holds(part, units, block, (nq_range){unit, unit + 1});
                        CU_ASSERT_EQUAL(holds, unit < units && unit / block % parts + 1 == part.index);
                        held += holds;
                    }
                    CU_ASSERT_EQUAL(nq_part_units(part, units, block), held);
                    sum += held;
                }
                CU_ASSERT_EQUAL(sum, units);
            }
}

static void feed(nq_schedule *schedule, slot *slots, size_t number, const nq_ranges *todo)
{
    slot *s = &slots[number];
    for (nq_range chunk; nq_schedule_next(schedule, number, &chunk); s->out[s->count++] = chunk) {
        REQUIRE(s->count < NQ_CHUNKS_OUT && todo->items);
        nq_range range = todo->items[nq_last_at_most(todo->items, todo->count, sizeof range, chunk.begin)];
        CU_ASSERT(range.begin <= chunk.begin && chunk.begin < chunk.end && chunk.end <= range.end);
    }
}

/* Slots report in random order, in random pieces and with wild timings. */
static void drive(const nq_plan *plan, const nq_ranges *todo, uint64_t *seed, uint8_t *times_counted)
{
    slot slots[MOST_SLOTS] = {0};
    unsigned slot_count = 1 + naive_random(seed, MOST_SLOTS);
    nq_schedule *schedule = nq_schedule_create(plan, todo, slot_count);
    REQUIRE(schedule != NULL);
    for (size_t i = 0; i < slot_count; i++)
        feed(schedule, slots, i, todo);
    for (int steps = 0; nq_schedule_left(schedule) && steps < 4 * MOST_UNITS * MOST_SLOTS; steps++) {
        size_t number = naive_random(seed, slot_count);
        slot *s = &slots[number];
        if (!s->count)
            continue;
        nq_range done = s->out[0];
        done.end -= naive_random(seed, 2) * (uint64_t)naive_random(seed, (unsigned)nq_range_size(done));
        CU_ASSERT_FALSE(nq_schedule_accept(schedule, number, (nq_range){done.begin, s->out[0].end + 1}, 1));
        CU_ASSERT(nq_schedule_accept(schedule, number, done, 1e-7 * naive_random(seed, 1U << naive_random(seed, 28))));
        CU_ASSERT_FALSE(nq_schedule_accept(schedule, number, done, 1));
        for (uint64_t unit = done.begin; unit < done.end; unit++)
            times_counted[unit]++;
        s->out[0].begin = done.end;
        if (!nq_range_size(s->out[0])) {
            s->out[0] = s->out[1];
            s->count--;
        }
        feed(schedule, slots, number, todo);
    }
    nq_schedule_free(schedule);
}

TEST(every_missing_unit_goes_out_exactly_once)
{
    for (uint64_t round = 0, seed = 4096; round < 300; round++) {
        uint64_t begin[41] = {0};
        nq_plan plan = {.stretches = 1 + naive_random(&seed, 40), .stretch_begin = begin};
        for (size_t i = 0; i < plan.stretches; i++)
            plan.units = begin[i + 1] = begin[i] + naive_random(&seed, MOST_UNITS / 40);
        uint8_t wanted[MOST_UNITS] = {0}, times_counted[MOST_UNITS] = {0};
        nq_ranges todo = {0};
        for (nq_range range = {0}; range.end < plan.units;) {
            range.begin = range.end;
            range.end += 1 + naive_random(&seed, 1U << round % 13);
            range.end = NQ_MIN(range.end, plan.units);
            if (naive_random(&seed, 3) && nq_ranges_add(&todo, range))
                memset(wanted + range.begin, 1, nq_range_size(range));
        }
        drive(&plan, &todo, &seed, times_counted);
        CU_ASSERT(!memcmp(wanted, times_counted, sizeof wanted));
        nq_ranges_free(&todo);
    }
}
