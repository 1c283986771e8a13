#include "cli/output/report_json.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/output/findings.h"
#include "cli/output/json.h"
#include "cli/output/summary.h"
#include "core/rotations/rotations.h"
#include "os/build.h"

typedef enum { PASSED, FAILED, OPEN } outcome;

static void add_check(json_t *checks, const char *name, outcome result, const char *detail)
{
    json_array_append_new(checks, json_pack("{ss so so}", "check", name, "passed",
                                            result == OPEN ? json_null() : json_boolean(result == PASSED), "detail",
                                            nq_json_text(detail)));
}

static void add_record_checks(json_t *checks, const nq_inspection *run, const nq_verification *v)
{
    const nq_ledger *ledger = &run->ledger;
    nq_error text;
    nq_error_set(&text, 0, "Each record passes its CRC, and any that repeat its units agree: %zu records",
                 ledger->record_count);
    add_check(checks, "records", v->found_by[NQ_CHECK_RECORDS] ? FAILED : PASSED, text.message);
    nq_error_set(&text, 0, "Every unit has a record: %" PRIu64 " of %" PRIu64, run->totals.units_done,
                 run->totals.units);
    add_check(checks, "units", nq_totals_is_complete(&run->totals) ? PASSED : OPEN, text.message);
    size_t results = 0, right = 0;
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++) {
        bool fails = nq_check_result_fails(ledger, folder);
        results += fails || (folder->result.exists && folder->sum.known);
        right += !fails && folder->result.exists && folder->sum.known;
    }
    nq_error_set(&text, 0, "Each result.json is the sum of its records: %zu of %zu", right, results);
    if (results)
        add_check(checks, "results", right == results ? PASSED : FAILED, text.message);
    if (ledger->manifest.shards)
        add_check(checks, "solutions", v->found_by[NQ_CHECK_SHARDS] ? FAILED : PASSED,
                  "Each stored solution is valid, and they are in order");
}

static void add_total_checks(json_t *checks, const nq_totals *totals)
{
    const nq_problem *problem = &totals->manifest.problem;
    if (!nq_totals_is_whole(totals))
        return;
    nq_verdict verdict = nq_totals_verdict(totals);
    bool agrees = verdict == NQ_MATCHES_OEIS || verdict == NQ_AGREES_WITH_CLAIM;
    nq_error text;
    nq_error_set(&text, 0, "The total %s", nq_verdict_text(totals, problem->least_only));
    add_check(checks, "published", agrees ? PASSED : verdict == NQ_DIFFERS_FROM_OEIS ? FAILED : OPEN, text.message);
    int n = problem->board.n;
    if (!problem->least_only) /* a number of classes gives a total that meets it, whatever that number is */
        add_check(checks, "congruence",
                  nq_count_classes(n, totals->count, nq_published_rotations(n), &(nq_u128){0}, NULL) == NQ_OK ? PASSED
                                                                                                              : FAILED,
                  "The total and the solutions with a symmetry (OEIS A032522, A033148) make whole classes of eight");
}

static void add_recount_check(json_t *checks, const nq_report *report, bool independent)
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
              differences         ? FAILED
              : coverage->records ? PASSED
                                  : OPEN,
              coverage->records ? text.message : "No audit of this kind has recounted a record: 0% of the work");
}

static json_t *checks_json(const nq_inspection *run, const nq_report *report)
{
    json_t *checks = json_array();
    add_record_checks(checks, run, &report->verification);
    add_total_checks(checks, &run->totals);
    add_recount_check(checks, report, false);
    add_recount_check(checks, report, true);
    return checks;
}

/* A subtotal that is all of a rejected total is withheld with it. */
static json_t *subtotal_count_json(const nq_totals *totals, nq_subtotal subtotal)
{
    bool withheld = totals->rejected && subtotal.count == totals->count;
    return nq_json_count(subtotal.count, subtotal.complete && !withheld);
}

static json_t *subtotals_json(const nq_inspection *run)
{
    const nq_manifest *manifest = &run->ledger.manifest;
    json_t *subtotals = json_array();
    nq_subtotal sum = {0};
    for (uint32_t section = 1; section <= nq_manifest_sections(manifest); section++) {
        if (section > sum.last)
            sum = nq_subtotal_from(&run->ledger, section);
        bool alone = sum.first == sum.last;
        json_t *count = subtotal_count_json(&run->totals, sum);
        json_t *one = json_pack("{si sO}", "section", (int)section, "count", alone ? count : json_null());
        if (!alone && section == sum.first)
            one = nq_json_extend(one, json_pack("{s{si sO}}", "joint", "last_section", (int)sum.last, "count", count));
        json_decref(count);
        json_array_append_new(subtotals, one);
    }
    return subtotals;
}

/* Adds to a number of an object, as an integer if it is one. */
static void add_to_field(json_t *object, const char *name, double more)
{
    json_t *field = json_object_get(object, name);
    if (json_is_integer(field))
        json_integer_set(field, json_integer_value(field) + (json_int_t)more);
    else
        json_real_set(field, json_real_value(field) + more);
}

/* The work of each host with each kernel, by the records. */
static json_t *hosts_json(const nq_totals *totals)
{
    json_t *hosts = json_array(), *by_name = json_object();
    for (size_t i = 0; i < totals->by_rank.count; i++) {
        const nq_rank_total *own = &totals->by_rank.entries[i];
        if (!own->units)
            continue;
        char name[NQ_HOST_CHARS + NQ_KERNEL_CHARS];
        snprintf(name, sizeof name, "%s\t%s", own->origin.host, own->origin.kernel);
        if (!json_object_get(by_name, name)) {
            json_t *host = json_pack("{so so si sf}", "host", nq_json_text(own->origin.host), "kernel",
                                     nq_json_text(own->origin.kernel), "units", 0, "busy_seconds", 0.0);
            json_object_set_nocheck(by_name, name, host);
            json_array_append_new(hosts, host);
        }
        add_to_field(json_object_get(by_name, name), "units", (double)own->units);
        add_to_field(json_object_get(by_name, name), "busy_seconds", own->busy_s);
    }
    json_decref(by_name);
    return hosts;
}

static json_t *work_json(const nq_dated_work *work)
{
    return json_pack("{sI sf so so}", "units", (json_int_t)work->units, "cpu_seconds", work->cpu_s, "first_record",
                     nq_date_json(work->first_s), "last_record", nq_date_json(work->last_s));
}

static json_t *history_json(const nq_history *history)
{
    return json_pack("{so so so sO}", "work", work_json(&history->all), "repeated_work", work_json(&history->repeated),
                     "unlogged_work", work_json(&history->unlogged), "jobs", history->jobs);
}

static json_t *audit_json(const nq_audit_report *audit)
{
    json_t *seeds = json_array();
    for (size_t i = 0; i < audit->seed_count; i++)
        json_array_append_new(seeds, json_integer((json_int_t)audit->seeds[i]));
    const nq_manifest *m = &audit->recount.manifest;
    json_t *object = json_pack("{so sb sb sI si si si so}", "directory", nq_json_text(audit->directory), "complete",
                               audit->complete, "ok", audit->complete && !audit->differences, "differences",
                               (json_int_t)audit->differences, "part", (int)nq_parts_only(&m->parts).index, "parts",
                               (int)m->parts.count, "section", (int)nq_number_list_only(&m->sections), "seeds", seeds);
    object = nq_json_extend(nq_json_extend(object, nq_recount_json(&audit->recount)), history_json(&audit->history));
    json_object_del(object, "seed");
    return object;
}

static json_t *audits_json(const nq_report *report)
{
    json_t *audits = json_array();
    for (size_t i = 0; i < report->audit_count; i++)
        json_array_append_new(audits, audit_json(&report->audits[i]));
    return audits;
}

/* A report is for publishing, so not even its problems name a total that was rejected. */
static json_t *findings_json(const nq_totals *totals, nq_findings findings)
{
    for (size_t i = 0; totals->rejected && i < NQ_MIN(findings.count, NQ_KEPT_FINDINGS); i++)
        if (strstr(findings.first[i].message, nq_decimal(totals->count).text))
            nq_error_set(&findings.first[i], 0, "the total fails a check, which verify names");
    return nq_findings_json(&findings, nq_totals_is_complete(totals));
}

json_t *nq_report_json(const nq_inspection *run, const nq_report *report)
{
    const nq_manifest *manifest = &run->ledger.manifest;
    json_t *object =
        nq_json_extend(nq_run_json(&run->totals), findings_json(&run->totals, report->verification.findings));
    object = nq_json_extend(object, nq_coverage_json(&report->by_any));
    object = nq_json_extend(object, history_json(&report->history));
    return nq_json_extend(object, json_pack("{so ss so sI sf so so so so}", "directory", nq_json_text(run->directory),
                                            "commit", nq_this_build.commit, "problem", nq_manifest_json(manifest),
                                            "records", (json_int_t)run->ledger.record_count, "independent_share",
                                            report->by_independent.share, "checks", checks_json(run, report), "hosts",
                                            hosts_json(&run->totals), "audits", audits_json(report), "subtotals",
                                            subtotals_json(run)));
}
