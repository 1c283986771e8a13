/* Fails the first system call of a resume, then the second, and so on, until it gets through untouched. After each,
 * nothing that was good is gone, and a plain resume gives the exact total. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "store/loader.h"
#include "unit/check.h"
#include "unit/jobs.h"
#include "unit/saboteur.h"

enum { N = 6, TOTAL = 4, LEAST_CALLS = 20 };

typedef struct {
    nq_path directory;
    test_run run;
    test_outcome outcome;
    const char *other; /* if given, the attempt is a merge with it */
} attempt;

static void make_attempt(void *context)
{
    attempt *a = context;
    a->outcome = a->other ? merge_into(a->directory.text, a->other) : count_in(a->directory.text, a->run);
}

static bool can_sabotage(long calls)
{
    if (calls < 0)
        printf("skipped: this system cannot make system calls fail ");
    CU_ASSERT(calls >= 0 || !getenv("NQ_SKIP_NOTHING"));
    return calls >= 0;
}

/* The original holds what was good before; the copy has been through a failure. */
static void expect_nothing_lost(const char *original, const char *copy)
{
    bool has_run;
    nq_manifest manifest;
    REQUIRE(nq_manifest_read(original, &has_run, &manifest, NULL) == NQ_OK);
    if (!has_run)
        return;
    nq_ledger before, after;
    CU_ASSERT_EQUAL(nq_ledger_load(&before, original, &manifest, NULL, NULL), NQ_OK);
    CU_ASSERT_EQUAL(nq_ledger_load(&after, copy, &manifest, NULL, NULL), NQ_OK);
    for (size_t i = 0, j = 0; i < before.record_count; i++) {
        const nq_filed_record *good = &before.records[i];
        while (j < after.record_count && after.records[j].units.begin < good->units.begin)
            j++;
        bool kept = j < after.record_count && after.records[j].finished_at_s == good->finished_at_s;
        CU_ASSERT(kept);
        if (kept && manifest.shards) {
            nq_piece_address piece = nq_ledger_piece(&after, &after.records[j]);
            CU_ASSERT_EQUAL(nq_piece_read(&piece, NULL, NULL, NULL, NULL), NQ_OK);
        }
    }
    CU_ASSERT_FALSE(nq_folder_lost_records(after.folders));
    if (before.folders->sum.known && before.folders->result.exists)
        CU_ASSERT(nq_result_gives(&after.folders->result, TOTAL));
    nq_ledger_free(&before);
    nq_ledger_free(&after);
}

static void fail_each_call_of(const char *original, const char *other, bool shards, bool forever)
{
    for (sabotage plan = {.first = 1, .forever = forever, .error = EIO};; plan.first++) {
        attempt a = {copy_directory(original), {.n = N, .shards = shards}, {0}, other};
        long calls = run_sabotaged(plan, make_attempt, &a);
        if (!can_sabotage(calls))
            return;
        unsigned failures = CU_get_number_of_failures();
        if (a.outcome.status == NQ_OK) { /* some calls do not matter, such as closing a file that was only read */
            CU_ASSERT(a.outcome.result == TOTAL && passes_verify(a.directory.text));
        } else {
            CU_ASSERT(a.outcome.status == NQ_ERR_SYSTEM && strstr(a.outcome.error.message, strerror(EIO)));
        }
        CU_ASSERT_PTR_NULL(strstr(a.outcome.warnings, "no locks"));
        expect_nothing_lost(original, a.directory.text);
        test_outcome again = other ? merge_into(a.directory.text, other) : count_in(a.directory.text, a.run);
        CU_ASSERT(again.status == NQ_OK && again.result == TOTAL && passes_verify(a.directory.text));
        remove_directory(a.directory.text);
        if (CU_get_number_of_failures() > failures) {
            printf("\ncall %ld gave '%s', and the resume '%s'\n", plan.first, a.outcome.error.message,
                   again.error.message);
            return;
        }
        if (calls < plan.first) {
            CU_ASSERT(a.outcome.status == NQ_OK && calls > LEAST_CALLS);
            printf("%ld calls ", calls);
            return;
        }
    }
}

static void fail_each_call(const char *original, bool shards, bool forever)
{
    fail_each_call_of(original, NULL, shards, forever);
}

static nq_job_name last_job;

static nq_path counted(test_run run)
{
    nq_path directory = scratch_directory();
    test_outcome outcome = count_in(directory.text, run);
    CU_ASSERT_EQUAL(outcome.status, NQ_OK);
    last_job = outcome.job;
    return directory;
}

/* As a kill leaves it: half of the records, a torn line, and solutions that have no record. */
static nq_path crashed(void)
{
    nq_path directory = counted((test_run){.n = N, .shards = true});
    nq_path counts = nq_count_file_path(directory.text, nq_count_file_name(0, last_job.text).text);
    nq_file_facts facts;
    CU_ASSERT(nq_examine(counts.text, &facts, NULL) == NQ_OK &&
              nq_shorten(counts.text, facts.size_bytes * 6 / 11, NULL) == NQ_OK &&
              nq_remove(nq_result_path(directory.text).text, NULL) == NQ_OK);
    test_outcome resumed = count_in(copy_directory(directory.text).text, (test_run){.n = N, .shards = true});
    CU_ASSERT(strstr(resumed.warnings, "is cut short") && strstr(resumed.warnings, "bytes that have no record"));
    return directory;
}

TEST(a_crashed_run_survives_each_failing_call)
{
    nq_path directory = crashed();
    fail_each_call(directory.text, true, false);
    fail_each_call(directory.text, true, true);
}

TEST(a_finished_run_survives_each_failing_call)
{
    fail_each_call(counted((test_run){.n = N, .shards = true}).text, true, false);
}

TEST(a_new_run_survives_being_cut_off_at_each_call)
{
    fail_each_call(scratch_directory().text, true, true);
    fail_each_call(scratch_directory().text, false, true);
}

TEST(a_run_whose_shard_was_deleted_survives_being_cut_off_at_each_call)
{
    nq_path directory = counted((test_run){.n = N, .shards = true});
    CU_ASSERT_EQUAL(nq_remove(nq_shard_path(directory.text, 0, last_job.text, NQ_SHARDS_TEXT).text, NULL), NQ_OK);
    fail_each_call(directory.text, true, true);
}

TEST(the_finishing_of_parts_survives_each_failing_call)
{
    fail_each_call(counted((test_run){.n = N, .parts = one_part(1, 2)}).text, false, false);
}

TEST(a_merge_survives_each_failing_call)
{
    for (int shards = 0; shards < 2; shards++) {
        nq_path here = counted((test_run){.n = N, .shards = shards, .parts = one_part(1, 2)});
        nq_path there = counted((test_run){.n = N, .shards = shards, .parts = one_part(2, 2)});
        fail_each_call_of(here.text, there.text, shards, shards);
    }
}

TEST(a_file_system_without_locks_gets_one_warning)
{
    const int errors[] = {ENOLCK, ENOSYS};
    for (size_t i = 0; i < NQ_LENGTH(errors); i++) {
        attempt a = {scratch_directory(), {.n = N, .shards = true, .parts = one_part(1, 1)}, {0}, NULL};
        if (!can_sabotage(run_sabotaged((sabotage){1, true, errors[i], true}, make_attempt, &a)))
            return;
        const char *warning = strstr(a.outcome.warnings, "no locks");
        CU_ASSERT(a.outcome.status == NQ_OK && a.outcome.result == TOTAL && warning &&
                  !strstr(warning + 1, "no locks"));
    }
}

TEST(a_run_without_shards_takes_no_lock)
{
    attempt a = {scratch_directory(), {.n = N}, {0}, NULL};
    long calls = run_sabotaged((sabotage){1, true, EIO, true}, make_attempt, &a);
    if (can_sabotage(calls))
        CU_ASSERT(!calls && a.outcome.status == NQ_OK && !exists(a.directory.text, "lock"));
}
