/* Threads that share the split's tables. */
#include <pthread.h>

#include "core/counter.h"
#include "core/kernels/dispatch.h"
#include "core/plan.h"
#include "core/published.h"
#include "core/team.h"
#include "unit/check.h"

enum { THREADS = 4 };

static nq_problem split_of(int n)
{
    return (nq_problem){.board = nq_board_empty(n), .method = NQ_METHOD_SPLIT, .numbering = 2, .symmetry = true};
}

typedef struct {
    nq_plan plan;
    nq_setup setup;
    uint64_t stride; /* from one unit that is taken to the next; prime to their number */
    _Atomic uint64_t taken, total;
    atomic_int failures;
} team_work;

static void *count_along(void *argument)
{
    team_work *work = argument;
    nq_counter *counter;
    nq_tally tally = {0};
    nq_status status = nq_counter_create(&counter, &work->plan.problem, &work->setup, NULL);
    for (uint64_t i; status == NQ_OK && (i = work->taken++) < work->plan.units;)
        status = nq_counter_run(counter, &(nq_start){.unit = i * work->stride % work->plan.units}, 1, &tally, NULL);
    work->failures += status != NQ_OK;
    work->total += (uint64_t)tally.count;
    nq_counter_free(counter);
    return NULL;
}

static void count_as_a_team(int n, int copies, uint64_t copy_bytes, uint64_t stride)
{
    nq_problem problem = split_of(n);
    const nq_method_spec *method = nq_problem_spec(&problem);
    team_work work = {.setup.shared = method->share(&problem, copies, copy_bytes), .stride = stride};
    /* The thread sanitizer watches only the portable kernel. */
    REQUIRE(work.setup.shared && nq_kernel_choose("portable", &work.setup.kernel, NULL) == NQ_OK &&
            nq_plan_create(&work.plan, &problem, NULL, NULL) == NQ_OK);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        REQUIRE(!pthread_create(&threads[i], NULL, count_along, &work));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    CU_ASSERT(!work.failures && nq_published_compare(n, work.total) == NQ_MATCHES_OEIS);
    method->unshare(work.setup.shared);
    nq_plan_free(&work.plan);
}

TEST(a_team_counts_right_in_any_order_with_room_for_all_some_or_none_of_its_lanes)
{
    static const uint64_t rooms[] = {UINT64_MAX, 20000, 0};
    for (size_t i = 0; i < NQ_LENGTH(rooms); i++)
        for (int copies = 1; copies <= 2; copies++) {
            count_as_a_team(13, copies, rooms[i], 1);
            count_as_a_team(14, copies, rooms[i], 1009);
        }
}

TEST(teams_are_consecutive_even_and_as_few_as_can_be)
{
    nq_problem problem = split_of(28);
    nq_needs needs = nq_needs_of(&problem);
    for (int threads = 1; threads < 70; threads += 3) {
        nq_teams *teams = nq_teams_create(&problem, threads, UINT64_MAX);
        REQUIRE(teams != NULL);
        int count = nq_team_of(needs, threads, threads - 1) + 1, sizes[70] = {1};
        CU_ASSERT_EQUAL(count, (threads + 7) / 8);
        for (int thread = 1; thread < threads; thread++) {
            int step = nq_team_of(needs, threads, thread) - nq_team_of(needs, threads, thread - 1);
            CU_ASSERT_EQUAL(step, nq_teams_tables(teams, thread) != nq_teams_tables(teams, thread - 1));
            sizes[nq_team_of(needs, threads, thread)]++;
        }
        for (int team = 0; team < count; team++)
            CU_ASSERT(sizes[team] == threads / count || sizes[team] == threads / count + 1);
        nq_teams_free(teams);
    }
}

TEST(a_thread_fits_its_stated_memory_and_takes_less_in_a_team)
{
    nq_problem large = split_of(28), largest = split_of(30);
    nq_needs needs = nq_needs_of(&large);
    CU_ASSERT(nq_threads_bytes(needs, 1) <= 1500000000 && nq_threads_bytes(nq_needs_of(&largest), 1) <= 4000000000);
    for (int threads = 2; threads <= 128; threads++)
        CU_ASSERT(nq_threads_bytes(needs, threads) / threads <= nq_threads_bytes(needs, 1) * 2 / 3);
}
