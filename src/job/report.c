#include "job/report.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    nq_inspection *run;
    nq_report *report;
    nq_factors factors;
    nq_comparison by_any, by_independent;
} reporter;

static int ascending(const void *a, const void *b)
{
    return NQ_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static bool list_seeds(const nq_ledger *ledger, nq_audit_report *audit)
{
    uint64_t *seeds = audit->seeds = calloc(ledger->draw_count + 1, sizeof *seeds);
    if (!seeds)
        return false;
    size_t count = ledger->draw_count;
    for (size_t i = 0; i < count; i++)
        seeds[i] = ledger->draws[i].draw.seed;
    qsort(seeds, count, sizeof *seeds, ascending);
    for (size_t i = 0; i < count; i++)
        if (!i || seeds[i] != seeds[i - 1])
            seeds[audit->seed_count++] = seeds[i];
    return true;
}

static nq_status compare(reporter *r, const nq_ledger *ledger, nq_audit_report *audit, nq_error *err)
{
    nq_comparison comparison;
    if (!nq_comparison_create(&comparison, &r->factors, &r->report->verification.findings))
        return nq_fail_memory(err);
    nq_comparison_add_audit(&comparison, ledger);
    nq_comparison_include(&r->by_any, &comparison);
    if (ledger->manifest.problem.independent)
        nq_comparison_include(&r->by_independent, &comparison);
    audit->differences = comparison.differences;
    audit->complete = comparison.finished == comparison.drawn && !nq_ledger_lacks_draws(ledger);
    nq_status status = nq_recount_sum_up(&audit->recount, &comparison, err);
    nq_comparison_free(&comparison);
    return status;
}

static nq_status add_audit(void *context, nq_inspection *found, nq_error *err)
{
    reporter *r = context;
    const nq_ledger *ledger = &found->ledger, *run = &r->run->ledger;
    NQ_TRY(nq_manifest_expect_units(found->directory, &ledger->manifest, &run->manifest, err));
    nq_audit_report *audit = &r->report->audits[r->report->audit_count++];
    *audit = (nq_audit_report){.directory = found->directory, .recount.manifest = ledger->manifest};
    if (!list_seeds(ledger, audit))
        return nq_fail_memory(err);
    NQ_TRY(compare(r, ledger, audit, err));
    return nq_history_read(ledger, &audit->history, err);
}

static nq_status add_audits(const nq_job *job, reporter *r, const char *const *audits, size_t count, nq_error *err)
{
    nq_inspect_request request = {.takes = NQ_TAKES_AUDIT | NQ_TAKES_FOLDER,
                                  .parts = r->run->ledger.manifest.parts,
                                  .only_own_parts = true,
                                  .visit = add_audit,
                                  .context = r};
    for (size_t i = 0; i < count; i++) {
        request.directory = audits[i];
        NQ_TRY(nq_job_inspect(job, &request, err));
    }
    nq_verification_close(&r->report->verification, NQ_CHECK_RECOUNT, &r->run->totals);
    NQ_TRY(nq_comparison_coverage(&r->by_any, &r->report->by_any, err));
    return nq_comparison_coverage(&r->by_independent, &r->report->by_independent, err);
}

/* A report is for publishing, so it must not give away a total that was rejected. */
static void copy_findings(const nq_totals *totals, nq_report *report)
{
    nq_findings *findings = &report->findings;
    *findings = report->verification.findings;
    for (size_t i = 0; totals->rejected && i < NQ_MIN(findings->count, NQ_KEPT_FINDINGS); i++)
        if (strstr(findings->first[i].message, nq_decimal(totals->count).text))
            nq_error_set(&findings->first[i], 0, "the total fails a check, which verify names");
}

/* For the same reason, a subtotal that is all of such a total is given as incomplete. */
static bool list_subtotals(const nq_inspection *run, nq_report *report)
{
    uint32_t sections = nq_manifest_sections(&run->ledger.manifest);
    if (!(report->subtotals = calloc(sections, sizeof *report->subtotals)))
        return false;
    for (uint32_t first = 1; first <= sections;) {
        nq_subtotal subtotal = nq_subtotal_from(&run->ledger, first);
        subtotal.complete &= !run->totals.rejected || subtotal.count != run->totals.count;
        report->subtotals[report->subtotal_count++] = subtotal;
        first = subtotal.last + 1;
    }
    return true;
}

nq_status nq_job_report(const nq_job *job, nq_inspection *run, const char *const *audits, size_t audit_count,
                        nq_report *report, nq_error *err)
{
    nq_verification *v = &report->verification;
    nq_check_lines(&run->ledger, false, &v->findings);
    nq_verification_close(v, NQ_CHECK_RECORDS, &run->totals);
    reporter r = {.run = run, .report = report};
    nq_plan plan = {0};
    nq_status status = nq_verify_contents(job, run, &plan, v, err);
    if (status == NQ_OK) {
        report->audits = calloc(audit_count + 1, sizeof *report->audits);
        bool fine = report->audits && nq_factors_create(&r.factors, &run->ledger, &plan) &&
                    nq_comparison_create(&r.by_any, &r.factors, NULL) &&
                    nq_comparison_create(&r.by_independent, &r.factors, NULL);
        status = fine ? add_audits(job, &r, audits, audit_count, err) : nq_fail_memory(err);
    }
    nq_comparison_free(&r.by_any);
    nq_comparison_free(&r.by_independent);
    nq_factors_free(&r.factors);
    nq_plan_free(&plan);
    NQ_TRY(status);
    copy_findings(&run->totals, report);
    if (!list_subtotals(run, report) || !nq_rank_table_by_host(&run->totals.by_rank, &report->hosts))
        return nq_fail_memory(err);
    return nq_history_read(&run->ledger, &report->history, err);
}

void nq_report_free(nq_report *report)
{
    for (size_t i = 0; i < report->audit_count; i++) {
        free(report->audits[i].seeds);
        nq_history_free(&report->audits[i].history);
    }
    free(report->audits);
    nq_history_free(&report->history);
    free(report->hosts.entries);
    free(report->subtotals);
    nq_verification_free(&report->verification);
}
