#include "cli/output/report_checks.h"

#include <assert.h>
#include <inttypes.h>

#include "cli/output/findings.h"
#include "cli/output/summary.h"
#include "core/rotations/rotations.h"

static void add_check(nq_report_checks *checks, const char *name, nq_check_outcome outcome, const char *detail)
{
    assert(checks->count < NQ_LENGTH(checks->items));
    nq_report_check *check = &checks->items[checks->count++];
    check->name = name;
    check->outcome = outcome;
    nq_error_set(&check->detail, 0, "%s", detail);
}

static void add_record_checks(nq_report_checks *checks, const nq_inspection *run, const nq_verification *v)
{
    const nq_ledger *ledger = &run->ledger;
    nq_error text;
    nq_error_set(&text, 0, "Each record passes its checksum, and any that repeat its units agree: %zu records",
                 ledger->record_count);
    add_check(checks, "records", v->found_by[NQ_CHECK_RECORDS] ? NQ_FAILED : NQ_PASSED, text.message);
    nq_error_set(&text, 0, "Every unit has a record: %" PRIu64 " of %" PRIu64, run->totals.units_done,
                 run->totals.units);
    add_check(checks, "units", nq_totals_is_complete(&run->totals) ? NQ_PASSED : NQ_UNDECIDED, text.message);
    size_t results = 0, right = 0;
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++) {
        bool fails = nq_check_result_fails(ledger, folder);
        results += fails || (folder->result.exists && folder->sum.known);
        right += !fails && folder->result.exists && folder->sum.known;
    }
    nq_error_set(&text, 0, "Each result.json is the sum of its records: %zu of %zu", right, results);
    if (results)
        add_check(checks, "results", right == results ? NQ_PASSED : NQ_FAILED, text.message);
    if (ledger->manifest.shards)
        add_check(checks, "solutions", v->found_by[NQ_CHECK_SHARDS] ? NQ_FAILED : NQ_PASSED,
                  "Each stored solution is valid, and they are in order");
}

static void add_total_checks(nq_report_checks *checks, const nq_totals *totals)
{
    const nq_problem *problem = &totals->manifest.problem;
    if (!nq_totals_is_whole(totals))
        return;
    nq_verdict verdict = nq_totals_verdict(totals);
    bool agrees = verdict == NQ_MATCHES_OEIS || verdict == NQ_AGREES_WITH_CLAIM;
    nq_error text;
    nq_error_set(&text, 0, "The total %s", nq_verdict_text(totals, problem->least_only));
    add_check(checks, "published",
              agrees                            ? NQ_PASSED
              : verdict == NQ_DIFFERS_FROM_OEIS ? NQ_FAILED
                                                : NQ_UNDECIDED,
              text.message);
    int n = problem->board.n;
    if (!problem->least_only) /* a number of classes gives a total that meets it, whatever that number is */
        add_check(checks, "congruence",
                  nq_count_classes(n, totals->count, nq_published_rotations(n), &(nq_u128){0}, NULL) == NQ_OK
                      ? NQ_PASSED
                      : NQ_FAILED,
                  "The total and the solutions with a symmetry (OEIS A032522, A033148) make whole classes of eight");
}

static void add_recount_check(nq_report_checks *checks, const nq_report *report, bool independent)
{
    const nq_coverage *coverage = independent ? &report->by_independent : &report->by_any;
    size_t differences = 0;
    for (const nq_audit_report *audit = report->audits; audit < report->audits + report->audit_count; audit++)
        differences += !independent || audit->recount.manifest.problem.independent ? audit->differences : 0;
    nq_error text;
    nq_error_set(&text, 0, "%s gives the same counts: %zu record%s, %s of the work, from %s",
                 independent ? "Plain recursion" : "A recount of any kind", coverage->records,
                 nq_plural(coverage->records), nq_share_text(coverage->share).text, nq_coverage_text(coverage).text);
    add_check(checks, independent ? "independent" : "recount",
              differences         ? NQ_FAILED
              : coverage->records ? NQ_PASSED
                                  : NQ_UNDECIDED,
              coverage->records ? text.message : "No audit of this kind has recounted a record: 0% of the work");
}

nq_report_checks nq_report_checks_of(const nq_inspection *run, const nq_report *report)
{
    nq_report_checks checks = {.count = 0};
    add_record_checks(&checks, run, &report->verification);
    add_total_checks(&checks, &run->totals);
    add_recount_check(&checks, report, false);
    add_recount_check(&checks, report, true);
    return checks;
}
