#include <string.h>

#include "naive.h"
#include "schedule/queue.h"
#include "unit/check.h"

enum { MOST_UNITS = 4000, MOST_THREADS = 40 };

typedef struct {
    nq_range out[NQ_CHUNKS_OUT];
    int count;
} thread;

enum { MOST_STRETCHES = 300 };

/* In which all units cost alike. It lasts until the next call. */
static nq_plan plan_of(uint64_t *stretch_begin, size_t stretches, uint64_t record_units)
{
    static double cost_before[MOST_STRETCHES + 1];
    for (size_t i = 0; i <= stretches; i++)
        cost_before[i] = (double)stretch_begin[i];
    return (nq_plan){.units = stretch_begin[stretches],
                     .record_units = record_units,
                     .most_portions = 1,
                     .stretches = stretches,
                     .stretch_begin = stretch_begin,
                     .cost_before = cost_before};
}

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
                    uint64_t in_ranges = 0;
                    for (uint64_t i = 0; i <= units; i++)
                        in_ranges += nq_range_size(nq_part_range(part, units, block, i));
                    CU_ASSERT_EQUAL(in_ranges, held);
                    sum += held;
                }
                CU_ASSERT_EQUAL(sum, units);
            }
}

static void feed(nq_schedule *schedule, thread *threads, size_t number, const nq_ranges *todo, uint64_t record_units)
{
    thread *s = &threads[number];
    for (nq_range chunk; nq_schedule_next(schedule, number, &chunk); s->out[s->count++] = chunk) {
        REQUIRE(s->count < NQ_CHUNKS_OUT && todo->items);
        nq_range range = todo->items[nq_last_at_most(todo->items, todo->count, sizeof range, chunk.begin)];
        CU_ASSERT(range.begin <= chunk.begin && chunk.begin < chunk.end && chunk.end <= range.end);
        CU_ASSERT_EQUAL(chunk.begin / record_units, (chunk.end - 1) / record_units);
    }
}

static double wild_s(uint64_t *seed)
{
    return 1e-7 * naive_random(seed, 1U << naive_random(seed, 28));
}

/* From jobs that claim units at random, and never count any. */
static void hear_idle_claims(nq_schedule *schedule, const nq_plan *plan, uint64_t *seed)
{
    uint64_t seeds[] = {1, 2};
    nq_news news = {.seeds = seeds, .job_count = naive_random(seed, 3)};
    for (unsigned claims = naive_random(seed, 9); claims--;) {
        uint64_t begin = nq_random(seed, plan->units + 1);
        nq_range claim = {begin, begin + nq_random(seed, plan->units - begin + 1)};
        CU_ASSERT(nq_ranges_add(&news.new_claims, claim) && nq_ranges_add(&news.claimed, claim));
    }
    nq_ranges_tidy(&news.claimed, true);
    CU_ASSERT(nq_schedule_learn(schedule, &news));
    news.seeds = NULL;
    nq_news_free(&news);
}

/* Threads report in random order, in random pieces and with wild timings. */
static void drive(const nq_plan *plan, const nq_ranges *todo, uint64_t *seed, uint8_t *times_counted)
{
    thread threads[MOST_THREADS] = {0};
    unsigned thread_count = 1 + naive_random(seed, MOST_THREADS);
    nq_schedule *schedule = nq_schedule_create(plan, todo, thread_count);
    REQUIRE(schedule != NULL);
    nq_scheduling fixed = {!naive_random(seed, 4), naive_random(seed, 4) ? 0 : 1 + naive_random(seed, 99)};
    nq_schedule_fix(schedule, fixed);
    for (size_t i = 1, joining_in_3 = nq_scheduling_is_fixed(fixed) ? 0 : naive_random(seed, 4); i < thread_count; i++)
        if (naive_random(seed, 3) < joining_in_3)
            nq_schedule_add_to_team(schedule, i);
    bool is_shared = !nq_scheduling_is_fixed(fixed) && naive_random(seed, 2);
    if (is_shared)
        nq_schedule_share(schedule, *seed);
    for (size_t i = 0; i < thread_count; i++)
        feed(schedule, threads, i, todo, plan->record_units);
    for (int steps = 0; nq_schedule_left(schedule) && steps < 4 * MOST_UNITS * MOST_THREADS; steps++) {
        size_t number = naive_random(seed, thread_count);
        thread *s = &threads[number];
        if (!s->count)
            continue;
        if (is_shared && !naive_random(seed, 30))
            hear_idle_claims(schedule, plan, seed);
        nq_range done = s->out[0];
        done.end -= naive_random(seed, 2) * (uint64_t)naive_random(seed, (unsigned)nq_range_size(done));
        CU_ASSERT_FALSE(nq_schedule_accept(schedule, number, (nq_range){done.begin, s->out[0].end + 1}, 1, 0));
        double counting_s = wild_s(seed);
        CU_ASSERT(nq_schedule_accept(schedule, number, done, counting_s, wild_s(seed)));
        CU_ASSERT_FALSE(nq_schedule_accept(schedule, number, done, 1, 0));
        for (uint64_t unit = done.begin; unit < done.end; unit++)
            times_counted[unit]++;
        s->out[0].begin = done.end;
        if (!nq_range_size(s->out[0])) {
            s->out[0] = s->out[1];
            s->count--;
        }
        feed(schedule, threads, number, todo, plan->record_units);
    }
    nq_schedule_free(schedule);
}

TEST(every_missing_unit_goes_out_exactly_once)
{
    for (uint64_t round = 0, seed = 4096; round < 500; round++) {
        uint64_t begin[41] = {0};
        size_t stretches = 1 + naive_random(&seed, 40);
        for (size_t i = 0; i < stretches; i++)
            begin[i + 1] = begin[i] + naive_random(&seed, MOST_UNITS / 40);
        nq_plan plan = plan_of(begin, stretches, 1 + naive_random(&seed, 300));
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

enum { SHARED_UNITS = 1200, SHARED_STRETCHES = 12, JOBS = 3, LONGEST_LAG = 8 };

/* A job of one thread, and all that it has told the others. */
typedef struct {
    nq_schedule *schedule;
    nq_ranges records, claims;
    size_t records_at[LONGEST_LAG], claims_at[LONGEST_LAG]; /* how many there were, so many steps ago */
    size_t claims_heard[JOBS];
    bool is_dead;
} sharer;

/* Dead jobs are never found out: their claims stay. */
static void hear_others(sharer *jobs, size_t own, size_t lag)
{
    uint64_t seeds[JOBS];
    nq_news news = {.seeds = seeds};
    for (size_t other = 0; other < JOBS; other++) {
        if (other == own)
            continue;
        seeds[news.job_count++] = other;
        for (size_t i = 0; i < jobs[other].records_at[lag]; i++)
            nq_ranges_add(&news.done, jobs[other].records.items[i]);
        for (size_t i = 0; i < jobs[other].claims_at[lag]; i++) {
            nq_ranges_add(&news.claimed, jobs[other].claims.items[i]);
            if (i >= jobs[own].claims_heard[other])
                nq_ranges_add(&news.new_claims, jobs[other].claims.items[i]);
        }
        jobs[own].claims_heard[other] = jobs[other].claims_at[lag];
    }
    nq_ranges_tidy(&news.done, true);
    nq_ranges_tidy(&news.claimed, true);
    CU_ASSERT(nq_schedule_learn(jobs[own].schedule, &news));
    news.seeds = NULL;
    nq_news_free(&news);
}

static void count_a_chunk(sharer *job, uint8_t *times_counted)
{
    nq_range chunk;
    if (!job->is_dead && nq_schedule_next(job->schedule, 0, &chunk)) {
        CU_ASSERT(nq_schedule_accept(job->schedule, 0, chunk, 100 * (double)nq_range_size(chunk), 0));
        nq_ranges_add(&job->records, chunk);
        for (uint64_t unit = chunk.begin; unit < chunk.end; unit++)
            times_counted[unit]++;
    }
    nq_ranges claims = nq_schedule_take_claims(job->schedule);
    for (size_t i = 0; i < claims.count; i++)
        nq_ranges_add(&job->claims, claims.items[i]);
    nq_ranges_free(&claims);
    memmove(job->records_at + 1, job->records_at, sizeof job->records_at - sizeof(size_t));
    memmove(job->claims_at + 1, job->claims_at, sizeof job->claims_at - sizeof(size_t));
    *job->records_at = job->records.count;
    *job->claims_at = job->claims.count;
}

TEST(jobs_that_share_a_run_count_it_all_and_little_of_it_twice_even_if_one_dies)
{
    uint64_t begin[SHARED_STRETCHES + 1];
    for (size_t i = 0; i <= SHARED_STRETCHES; i++)
        begin[i] = i * SHARED_UNITS / SHARED_STRETCHES;
    nq_plan plan = plan_of(begin, SHARED_STRETCHES, 32);
    nq_ranges todo = {&(nq_range){0, SHARED_UNITS}, 1, 1, SHARED_UNITS};
    for (size_t lag = 0; lag < LONGEST_LAG; lag++) {
        sharer jobs[JOBS] = {{0}};
        uint8_t times_counted[SHARED_UNITS] = {0};
        for (size_t i = 0; i < JOBS; i++)
            nq_schedule_share(jobs[i].schedule = nq_schedule_create(&plan, &todo, 1), i);
        for (size_t step = 0; step < SHARED_UNITS && nq_schedule_left(jobs->schedule); step++)
            for (size_t i = 0; i < JOBS; i++) {
                jobs[i].is_dead = i == JOBS - 1 && step > 40 * lag;
                hear_others(jobs, i, lag);
                count_a_chunk(&jobs[i], times_counted);
            }
        size_t counted = 0;
        for (size_t unit = 0; unit < SHARED_UNITS; unit++)
            counted += times_counted[unit];
        CU_ASSERT(!nq_schedule_left(jobs->schedule) && !memchr(times_counted, 0, SHARED_UNITS));
        CU_ASSERT(counted <= SHARED_UNITS + 12 * (lag + 1));
        for (sharer *job = jobs; job < jobs + JOBS; job++) {
            nq_schedule_free(job->schedule);
            nq_ranges_free(&job->records);
            nq_ranges_free(&job->claims);
        }
    }
}

TEST(a_team_works_through_one_stretch_and_has_no_chunk_waiting)
{
    uint64_t begin[] = {0, 100, 200, 300};
    nq_plan plan = plan_of(begin, 3, 300);
    nq_ranges todo = {0};
    REQUIRE(nq_ranges_add(&todo, (nq_range){0, plan.units}));
    nq_schedule *schedule = nq_schedule_create(&plan, &todo, 3);
    REQUIRE(schedule != NULL);
    nq_schedule_add_to_team(schedule, 1);
    nq_range chunks[3];
    for (size_t i = 0; i < 3; i++)
        REQUIRE(nq_schedule_next(schedule, i, &chunks[i]));
    CU_ASSERT(chunks[1].begin == chunks[0].end && chunks[2].begin / 100 != chunks[0].begin / 100);
    CU_ASSERT(!nq_schedule_next(schedule, 1, chunks) && nq_schedule_next(schedule, 2, chunks));
    nq_schedule_free(schedule);
    nq_ranges_free(&todo);
}

/* How many of so many threads begin in each stretch. */
static void count_beginners(const nq_plan *plan, size_t threads, const nq_news *news, int *beginners)
{
    nq_ranges todo = {&(nq_range){0, plan->units}, 1, 1, plan->units};
    nq_schedule *schedule = nq_schedule_create(plan, &todo, threads);
    REQUIRE(schedule != NULL);
    if (news) {
        nq_schedule_share(schedule, 0);
        CU_ASSERT(nq_schedule_learn(schedule, news));
    }
    nq_range chunk;
    for (size_t i = 0; i < threads && nq_schedule_next(schedule, i, &chunk); i++)
        beginners[nq_plan_stretch(plan, chunk.begin)]++;
    nq_schedule_free(schedule);
}

TEST(a_stretch_with_dear_units_gets_more_than_its_share_of_threads_from_the_start)
{
    nq_plan plan = plan_of((uint64_t[]){0, 40000, 50000}, 2, 32);
    plan.cost_before[2] = 2 * plan.cost_before[1]; /* the same work, in units that are four times as dear */
    int beginners[2] = {0};
    count_beginners(&plan, 30, NULL, beginners);
    CU_ASSERT(beginners[0] == 10 && beginners[1] == 20);
}

TEST(a_large_job_spreads_over_all_stretches_even_where_another_has_the_first_turn)
{
    uint64_t begin[MOST_STRETCHES + 1];
    for (size_t i = 0; i <= MOST_STRETCHES; i++)
        begin[i] = 1000 * i;
    nq_plan plan = plan_of(begin, MOST_STRETCHES, 32);
    const nq_news *news[] = {NULL, &(nq_news){.seeds = &(uint64_t){1}, .job_count = 1}};
    for (size_t nth = 0; nth < 2; nth++) {
        int beginners[MOST_STRETCHES] = {0};
        count_beginners(&plan, (size_t)20 * MOST_STRETCHES, news[nth], beginners);
        for (size_t i = 0; i < MOST_STRETCHES; i++)
            CU_ASSERT(beginners[i] >= 19 && beginners[i] <= 21);
    }
}

TEST(a_thread_leaves_a_stretch_only_when_all_of_its_units_have_gone_out)
{
    enum { THREADS = 9 };
    uint64_t begin[] = {0, 100, 400, 450, 1000}, unsent[] = {100, 300, 50, 550}, seed = 4096;
    nq_plan plan = plan_of(begin, 4, 32);
    nq_ranges todo = {&(nq_range){0, plan.units}, 1, 1, plan.units};
    nq_schedule *schedule = nq_schedule_create(&plan, &todo, THREADS);
    REQUIRE(schedule != NULL);
    size_t stretch_of[THREADS];
    nq_range chunk;
    for (size_t step = 0; step < THREADS + plan.units; step++) {
        size_t number = step < THREADS ? step : naive_random(&seed, THREADS);
        if (!nq_schedule_next(schedule, number, &chunk))
            break;
        size_t stretch = nq_plan_stretch(&plan, chunk.begin);
        CU_ASSERT(step < THREADS || stretch == stretch_of[number] || !unsent[stretch_of[number]]);
        unsent[stretch_of[number] = stretch] -= nq_range_size(chunk);
        CU_ASSERT(nq_schedule_accept(schedule, number, chunk, wild_s(&seed), 0));
    }
    CU_ASSERT(!nq_schedule_left(schedule));
    nq_schedule_free(schedule);
}

/* Thread 0 has a stretch of one unit. Thread 1 has one of ten, and reports that the first took a second after the
 * tables. Gives whether thread 0 then joins it. */
static bool joins(float tables_s, float cpu_s)
{
    nq_plan plan = plan_of((uint64_t[]){0, 1, 11}, 2, 32);
    nq_ranges todo = {&(nq_range){0, plan.units}, 1, 1, plan.units};
    nq_queue *queue = nq_queue_create((nq_queue_config){.plan = &plan, .todo = &todo, .threads = 2});
    nq_record records[] = {{.seconds = 1, .cpu_s = 1}, {.seconds = tables_s + 1, .cpu_s = cpu_s, .tables_s = tables_s}};
    nq_portion portion;
    for (size_t i = 0; i < 2; i++)
        CU_ASSERT(nq_queue_next(queue, i, &records[i].units, &portion) &&
                  nq_queue_check_off(queue, i, &records[i], &(nq_record){0}));
    bool has_chunk = nq_queue_next(queue, 0, &(nq_range){0}, &portion);
    CU_ASSERT(nq_queue_next(queue, 1, &(nq_range){0}, &portion));
    nq_queue_free(queue);
    return has_chunk;
}

TEST(no_thread_builds_tables_for_a_stretch_that_will_be_over_before_it_has_them)
{
    CU_ASSERT(joins(8, 9));
    CU_ASSERT_FALSE(joins(10, 11));
    CU_ASSERT(joins(3600, 2)); /* the job was suspended */
}

/* A schedule of 12 units for 3 threads. The first stretch has 5, and a section 8. */
static void expect_chunks(nq_scheduling scheduling, const nq_range (*expected)[NQ_CHUNKS_OUT])
{
    uint64_t stretch_begin[] = {0, 5, 12};
    nq_plan plan = plan_of(stretch_begin, 2, 8);
    nq_ranges todo = {0};
    REQUIRE(nq_ranges_add(&todo, (nq_range){0, plan.units}));
    nq_schedule *schedule = nq_schedule_create(&plan, &todo, 3);
    REQUIRE(schedule != NULL);
    nq_schedule_fix(schedule, scheduling);
    for (size_t number = 0; number < 3; number++)
        for (int nth = 0; nth < NQ_CHUNKS_OUT; nth++) {
            nq_range chunk = {0};
            nq_schedule_next(schedule, number, &chunk);
            CU_ASSERT(chunk.begin == expected[number][nth].begin && chunk.end == expected[number][nth].end);
        }
    nq_schedule_free(schedule);
    nq_ranges_free(&todo);
}

TEST(a_fixed_schedule_hands_out_what_it_was_told_and_cuts_that_at_boundaries)
{
    typedef const nq_range chunks[3][NQ_CHUNKS_OUT];
    expect_chunks((nq_scheduling){true, 0}, (chunks){{{0, 4}}, {{4, 5}, {5, 8}}, {{8, 12}}});
    expect_chunks((nq_scheduling){true, 3}, (chunks){{{0, 3}, {3, 4}}, {{4, 5}, {5, 8}}, {{8, 11}, {11, 12}}});
    expect_chunks((nq_scheduling){false, 3}, (chunks){{{0, 3}}, {{3, 5}, {5, 6}}, {{6, 8}, {8, 9}}});
    /* Of so few units, the adaptive schedule lets none wait behind another. */
    expect_chunks((nq_scheduling){0}, (chunks){{{0, 1}}, {{5, 6}}, {{6, 7}}});
}

TEST(sections_are_whole_blocks_and_at_most_4096)
{
    static const uint64_t examples[][3] = {{0, 1, 1},         {5, 32, 32},         {759, 32, 64},
                                           {58291, 32, 2048}, {9814895, 32, 2400}, {UINT64_C(1) << 40, 3, 268435458}};
    for (size_t i = 0; i < NQ_LENGTH(examples); i++)
        CU_ASSERT_EQUAL(nq_section_units(examples[i][0], examples[i][1]), examples[i][2]);
    for (uint64_t seed = 4096, round = 0; round < 1000; round++) {
        uint64_t units = nq_random(&seed, UINT64_C(2) << round % 60), block = 1 + nq_random(&seed, 2 << round % 21);
        uint64_t section = nq_section_units(units, block);
        CU_ASSERT(section % block == 0 && (units + section - 1) / section <= NQ_MAX_SECTIONS);
    }
}
