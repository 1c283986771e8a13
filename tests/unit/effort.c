#include <math.h>
#include <stdio.h>
#include <string.h>

#include "naive.h"
#include "schedule/effort.h"
#include "unit/check.h"

enum { UNITS = 60000, HOSTS = 5 };

/* What becomes of a unit's time on host 0. */
typedef struct {
    double slowness, cpu_share;
    bool is_static;
} trouble;

/* Each stretch goes to the host that is free first or, under a static schedule, to the one that owns it. Costs rise
 * thirtyfold along the units, and neighbouring stretches differ by up to three times. */
static nq_effort simulate(trouble t, uint64_t seed)
{
    nq_effort effort = {.threads = HOSTS, .is_whole = true};
    double free_at_s[HOSTS] = {0};
    size_t host;
    for (int i = 0; i < HOSTS; i++)
        CU_ASSERT(nq_effort_find_host(&effort, nq_path_of("node%d", i).text, &host) && host == (size_t)i);
    for (nq_range units = {0}; units.end < UNITS;) {
        units = (nq_range){units.end, units.end + 50 + naive_random(&seed, 300)};
        units.end = NQ_MIN(units.end, UNITS);
        host = t.is_static ? units.begin * HOSTS / UNITS : 0;
        for (size_t i = 0; !t.is_static && i < HOSTS; i++)
            host = free_at_s[i] < free_at_s[host] ? i : host;
        double cpu_s = 1e-4 * (double)nq_range_size(units) * pow(30, (double)units.begin / UNITS) *
                       pow(3, naive_random(&seed, 100) / 100.0) * (host ? 1 : t.slowness);
        double seconds = cpu_s / (host ? 1 : t.cpu_share);
        free_at_s[host] += seconds;
        nq_record record = {
            .units = units, .seconds = (float)seconds, .cpu_s = (float)cpu_s, .finished_at_s = free_at_s[host]};
        nq_effort_add(&effort, host, &record, UNITS);
    }
    return effort;
}

static void expect(trouble t, const char *complaint)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        nq_effort effort = simulate(t, seed);
        for (size_t host = 0; host < HOSTS; host++) {
            nq_phrase found = nq_effort_complaint(&effort, host);
            CU_ASSERT(host || !complaint ? !found.text[0] : strstr(found.text, complaint) != NULL);
        }
        nq_effort_free(&effort);
    }
}

TEST(no_host_is_named_for_having_had_the_dearer_units)
{
    expect((trouble){1, 1, false}, NULL);
    expect((trouble){1, 1, true}, NULL);
    expect((trouble){1.1, 0.9, false}, NULL);
}

TEST(a_slow_host_is_named_and_no_other)
{
    expect((trouble){2.5, 1, false}, "host node0 is slow");
    expect((trouble){40, 1, false}, "host node0 is slow"); /* it gets few stretches */
}

TEST(an_oversubscribed_host_is_named_under_either_schedule)
{
    expect((trouble){1, 0.5, false}, "had a CPU for 50% of their time");
    expect((trouble){1, 0.66, true}, "host node0 is oversubscribed");
}

TEST(a_host_on_dear_units_is_not_named_while_others_have_done_little_around_them)
{
    nq_effort effort = {0};
    size_t dear, cheap;
    REQUIRE(nq_effort_find_host(&effort, "a", &dear) && nq_effort_find_host(&effort, "b", &cheap));
    nq_effort_add(&effort, dear, &(nq_record){.units = {0, 300}, .seconds = 9, .cpu_s = 9}, UNITS);
    nq_effort_add(&effort, cheap, &(nq_record){.units = {300, 600}, .seconds = 1, .cpu_s = 1}, UNITS);
    CU_ASSERT_STRING_EQUAL(nq_effort_complaint(&effort, dear).text, "");
    effort.is_whole = true;
    CU_ASSERT_PTR_NOT_NULL(strstr(nq_effort_complaint(&effort, dear).text, "9.0 times"));
    nq_effort_free(&effort);
}

TEST(utilisation_is_over_all_threads_and_a_hiccup_is_no_complaint)
{
    nq_effort effort = {.threads = 4};
    size_t host;
    REQUIRE(nq_effort_find_host(&effort, "a", &host));
    nq_effort_add(&effort, host, &(nq_record){.units = {0, 1}, .seconds = 0.5F, .cpu_s = 0.3F, .finished_at_s = 9}, 1);
    CU_ASSERT_DOUBLE_EQUAL(nq_effort_utilisation(&effort, 0.75), 0.1, 1e-6);
    CU_ASSERT_STRING_EQUAL(nq_effort_complaint(&effort, host).text, "");
    nq_effort_free(&effort);
}

TEST(a_host_keeps_its_index_however_its_ranks_are_ordered)
{
    enum { MANY = 300 };
    nq_effort effort = {0};
    for (size_t rank = 0, host; rank < (size_t)3 * MANY; rank++) {
        nq_path name = nq_path_of("node%zu", rank % MANY);
        REQUIRE(nq_effort_find_host(&effort, name.text, &host));
        CU_ASSERT(host == rank % MANY && !strcmp(effort.hosts[host].name, name.text));
    }
    CU_ASSERT_EQUAL(effort.host_count, MANY);
    nq_effort_free(&effort);
}
