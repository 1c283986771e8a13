/* Each long piece of work looks at the flag that cancels it. The flag is set from the start, so no clock is needed. */
#include "base/clock.h"
#include "core/plan.h"
#include "store/directory_info.h"
#include "store/loader.h"
#include "store/overlaps.h"
#include "store/shard_damage.h"
#include "unit/check.h"
#include "unit/jobs.h"

static const atomic_bool cancelled = true;

static nq_status plan_cancelled(int n, int depth)
{
    nq_board board = nq_board_empty(n);
    nq_problem problem;
    nq_plan plan;
    NQ_TRY(nq_problem_define(&problem, &board, (nq_choices){.depth = depth, .no_symmetry = true}, NULL));
    NQ_TRY(nq_plan_create(&plan, &problem, &cancelled, NULL));
    nq_plan_free(&plan);
    return NQ_OK;
}

TEST(a_long_plan_is_cancelled_and_a_short_one_is_not)
{
    CU_ASSERT_EQUAL(plan_cancelled(18, 8), NQ_STOPPED);
    CU_ASSERT_EQUAL(plan_cancelled(18, 3), NQ_OK);
}

TEST(each_stage_of_reading_a_run_is_cancelled)
{
    nq_path directory = scratch_directory(), parts = scratch_directory();
    nq_directory_info info;
    REQUIRE(count_in(parts.text, (test_run){.n = 8, .parts = one_part(1, 2)}).status == NQ_OK);
    CU_ASSERT_EQUAL(nq_directory_identify(parts.text, &cancelled, &info, NULL), NQ_STOPPED);

    REQUIRE(count_in(directory.text, (test_run){.n = 8, .shards = true}).status == NQ_OK);
    REQUIRE(nq_directory_identify(directory.text, NULL, &info, NULL) == NQ_OK);
    nq_ledger ledger;
    CU_ASSERT_EQUAL(nq_ledger_load(&ledger, directory.text, &info.manifest, &cancelled, NULL), NQ_STOPPED);
    CU_ASSERT_EQUAL(ledger.record_count, 0);
    nq_ledger_free(&ledger);
    CU_ASSERT_EQUAL(nq_ledger_load(&ledger, directory.text, &info.manifest, NULL, NULL), NQ_OK);
    CU_ASSERT_EQUAL(nq_shard_damage_check(&ledger, &cancelled, NULL), NQ_STOPPED);
    CU_ASSERT_EQUAL(nq_overlaps_resolve(&ledger, &cancelled, NULL), NQ_STOPPED);
    nq_ledger_free(&ledger);
}

TEST(a_job_that_stops_before_it_has_read_the_run_claims_no_progress)
{
    nq_path directory = scratch_directory();
    test_outcome fresh = count_in(directory.text, (test_run){.n = 8, .stopped = true});
    CU_ASSERT(fresh.status == NQ_STOPPED && fresh.delivered && !fresh.unread && exists(directory.text, "run.json"));
    CU_ASSERT(count_in(directory.text, (test_run){.n = 8}).result == 92);
    test_outcome kept = count_in(directory.text, (test_run){.n = 8, .stopped = true});
    CU_ASSERT(kept.status == NQ_STOPPED && kept.delivered && kept.unread && exists(directory.text, "result.json"));
}

TEST(a_wait_is_given_up_only_after_the_request_and_its_share_of_the_margin)
{
    double now_s = nq_now_s();
    nq_stop stop = {0};
    nq_stop_set_limit(&stop, now_s, 3600);
    CU_ASSERT(nq_stop_check_limit(&stop) > 3500 && !nq_stop_gives_up(&stop, now_s - 100, 0.5));
    nq_stop_set_limit(&stop, now_s - 3580, 3600); /* 20 of the margin's 30 seconds are left */
    nq_stop_check_limit(&stop);
    REQUIRE(stop.requested && stop.cause == NQ_BY_TIME_LIMIT);
    stop.requested_s = now_s - 10;
    CU_ASSERT(nq_stop_gives_up(&stop, 0, 0.25) && !nq_stop_gives_up(&stop, 0, 1));
    CU_ASSERT_FALSE(nq_stop_gives_up(&stop, now_s + 100, 0.25));
    nq_stop_request(&stop, NQ_BY_OTHER_RANK);
    CU_ASSERT(stop.cause == NQ_BY_TIME_LIMIT && nq_stop_gives_up(&stop, 0, 1));
}
