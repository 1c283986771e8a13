/* What `verify` prints for people to read. */
#include <inttypes.h>
#include <stdio.h>

#include "cli/output/findings.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "cli/output/text.h"

static const char *mark(const nq_verification *v, nq_check check)
{
    return v->found_by[check] ? "FAILED" : "ok";
}

static void print_total(const nq_totals *totals)
{
    bool least_only = totals->manifest.problem.least_only;
    if (totals->rejected)
        printf("total      FAILED  %s\n", nq_rejection_text(totals));
    else
        printf("total      ok      %s, which %s%s\n", nq_decimal(totals->count).text,
               nq_verdict_text(totals, least_only),
               nq_totals_is_whole(totals) && !least_only ? "; it passes the symmetry congruence" : "");
}

static void print_against(const char *other, const nq_verification *v)
{
    const nq_section_comparison *against = &v->against;
    printf("against    %-6s  %" PRIu32 " of %" PRIu32 " section%s compared with %s", mark(v, NQ_CHECK_OTHER),
           against->compared, against->sections, nq_plural(against->sections), other);
    if (against->differing.count) {
        fputs("; these differ: ", stdout);
        nq_print_numbers(&against->differing);
    }
    putchar('\n');
}

static void print_recount(const nq_options *options, const nq_verification *v)
{
    const nq_recount *recount = &v->recount;
    const nq_coverage *coverage = &recount->coverage;
    const char *by = recount->manifest.problem.independent ? ", by plain recursion" : "";
    nq_short_text seed = {"with several seeds"};
    if (recount->manifest.audit.seed)
        snprintf(seed.text, sizeof seed.text, "--seed %" PRIu64, recount->manifest.audit.seed);
    if (!nq_manifest_is_audit(&recount->manifest)) {
        printf("recount    none    0%% of the work%s\n", options->audit ? "" : "; --sample M recounts M records");
    } else if (options->dry_run) {
        size_t left = recount->drawn - recount->finished;
        printf("recount    to do   %zu record%s%s, in roughly %s of CPU time (%s)\n", left, nq_plural(left), by,
               nq_duration_text(recount->forecast_s).text, seed.text);
    } else {
        printf("recount    %-6s  %zu record%s%s, %s of the work (%s)\n",
               v->interrupted && !v->found_by[NQ_CHECK_RECOUNT] ? "cut" : mark(v, NQ_CHECK_RECOUNT), coverage->records,
               nq_plural(coverage->records), by, nq_share_text(coverage->share).text, seed.text);
        printf("covers             %s\n", nq_coverage_text(coverage).text);
    }
}

nq_status nq_print_verify_text(const nq_options *options, const nq_inspection *run, const nq_verification *v,
                               nq_error *err)
{
    const nq_totals *totals = &run->totals;
    printf("%s: %s, method %s\n", nq_shown_path(run->directory).text, nq_manifest_label(&totals->manifest).text,
           nq_method_name(totals->manifest.problem.method));
    printf("records    %-6s  %zu valid, covering %" PRIu64 " of %" PRIu64 " units\n", mark(v, NQ_CHECK_RECORDS),
           nq_ledger_wanted_records(&run->ledger), totals->units_done, totals->units);
    if (!nq_totals_is_complete(totals))
        printf("total      open    %.1f%% is counted so far\n", nq_totals_percent(totals));
    else if (totals->lacks_count && !totals->rejected)
        puts("total      none    some records of other jobs lie only partly in this part");
    else
        print_total(totals);
    if (totals->manifest.shards)
        printf("solutions  %-6s  each checked for validity and order\n", mark(v, NQ_CHECK_SHARDS));
    if (options->other)
        print_against(nq_shown_path(options->other).text, v);
    print_recount(options, v);
    return nq_flush_results(err);
}
