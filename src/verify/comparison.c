#include "verify/comparison.h"

#include <inttypes.h>
#include <stdlib.h>

bool nq_comparison_create(nq_comparison *comparison, const nq_factors *factors, nq_findings *findings)
{
    *comparison = (nq_comparison){.factors = factors, .findings = findings};
    comparison->recounted = calloc(factors->ledger->record_count + 1, sizeof *comparison->recounted);
    return comparison->recounted;
}

void nq_comparison_free(nq_comparison *comparison)
{
    free(comparison->recounted);
}

/* Drawn units were one record. But if they were counted again, they may be several by now. */
static void note_difference(nq_comparison *comparison, nq_range units, nq_sum counted, nq_u128 recount)
{
    const nq_ledger *ledger = comparison->factors->ledger;
    size_t first = nq_ledger_record_from(ledger, units.begin),
           more = nq_ledger_record_from(ledger, units.end - 1) - first;
    nq_error name = nq_ledger_name_record(ledger, &ledger->records[first]),
             *finding = nq_findings_add(comparison->findings);
    comparison->differences++;
    if (counted.crossed)
        nq_error_set(finding, 0,
                     "the lines that begin in units %" PRIu64 "..%" PRIu64 " add up to %s, but a recount gives %s",
                     units.begin, units.end - 1, nq_decimal(counted.count).text, nq_decimal(recount).text);
    else if (more)
        nq_error_set(finding, 0, "%s: that record and the next %zu add up to %s, but a recount gives %s", name.message,
                     more, nq_decimal(counted.count).text, nq_decimal(recount).text);
    else
        nq_error_set(finding, 0, "%s: the record says %s, but a recount gives %s", name.message,
                     nq_decimal(counted.count).text, nq_decimal(recount).text);
}

static void compare(nq_comparison *comparison, nq_range units, nq_u128 recount)
{
    const nq_ledger *ledger = comparison->factors->ledger;
    nq_sum counted = nq_ledger_sum_of(ledger, units);
    if (!counted.known)
        return; /* they are of a part that was not read, or the run lacks them, which is a finding of its own */
    for (size_t i = nq_ledger_record_from(ledger, units.begin);
         i < ledger->record_count && ledger->records[i].units.end <= units.end; i++)
        comparison->recounted[i] |= ledger->records[i].units.begin >= units.begin;
    if (counted.count != recount)
        note_difference(comparison, units, counted, recount);
}

void nq_comparison_add(nq_comparison *comparison, nq_range drawn, nq_tally recount)
{
    comparison->drawn++;
    if (recount.units < nq_range_size(drawn))
        return;
    comparison->finished++;
    compare(comparison, drawn, recount.count);
}

/* The fewest units around some drawn ones for which the run has a sum, and the audit can have one. If the run lacks
 * some of them, it gives the drawn ones. */
static nq_range widened(const nq_ledger *audit, const nq_ledger *run, nq_range drawn)
{
    nq_sum recount = nq_ledger_sum_of(audit, drawn);
    if (nq_ledger_sum_of(run, drawn).known && (recount.known || !recount.crossed))
        return drawn;
    nq_range wide = drawn;
    for (uint64_t before = 0; before < nq_range_size(wide);) {
        before = nq_range_size(wide);
        wide.begin = nq_ledger_crossing(audit, nq_ledger_crossing(run, wide.begin).begin).begin;
        wide.end = nq_ledger_crossing(audit, nq_ledger_crossing(run, wide.end).end).end;
    }
    return nq_ledger_sum_of(run, wide).known ? wide : drawn;
}

void nq_comparison_add_audit(nq_comparison *comparison, const nq_ledger *audit)
{
    nq_range wide = {0};
    nq_sum recount = {0};
    for (size_t i = 0; i < audit->wanted.count; i++) {
        if (audit->wanted.items[i].end > wide.end) {
            wide = widened(audit, comparison->factors->ledger, audit->wanted.items[i]);
            recount = nq_ledger_sum_of(audit, wide);
            if (recount.known)
                compare(comparison, wide, recount.count);
        }
        comparison->drawn++;
        comparison->finished += recount.known;
    }
}

static bool widen_all(const nq_ledger *audit, const nq_ledger *run, nq_ranges *wide)
{
    bool fine = true;
    for (size_t i = 0; fine && i < audit->wanted.count; i++)
        if (!wide->count || audit->wanted.items[i].end > wide->items[wide->count - 1].end)
            fine = nq_ranges_add(wide, widened(audit, run, audit->wanted.items[i]));
    nq_ranges_tidy(wide, false);
    return fine;
}

bool nq_audit_widen(nq_ledger *audit, const nq_ledger *run)
{
    nq_ranges wide = {0};
    bool fine = widen_all(audit, run, &wide);
    nq_ranges_free(&audit->wanted);
    audit->wanted = wide;
    return fine;
}

bool nq_audit_missing(const nq_ledger *audit, const nq_ledger *run, nq_ranges *missing)
{
    nq_ranges wide = {0};
    bool fine = widen_all(audit, run, &wide);
    for (size_t i = 0; fine && i < wide.count; i++)
        fine = nq_ledger_add_gaps(audit, wide.items[i], missing);
    nq_ranges_free(&wide);
    return fine;
}

void nq_comparison_include(nq_comparison *comparison, const nq_comparison *other)
{
    for (size_t i = 0; i < comparison->factors->ledger->record_count; i++)
        comparison->recounted[i] |= other->recounted[i];
}

static bool count_levels(const nq_comparison *comparison, nq_factor factor, nq_coverage *coverage)
{
    struct {
        bool present, covered;
    } *levels = calloc(comparison->factors->levels[factor] + 1, sizeof *levels);
    if (!levels)
        return false;
    const nq_ledger *ledger = comparison->factors->ledger;
    for (size_t i = 0; i < ledger->record_count; i++) {
        if (!nq_ledger_wants(ledger, &ledger->records[i]))
            continue;
        size_t level = nq_factor_level(comparison->factors, i, factor);
        levels[level].present = true;
        levels[level].covered |= comparison->recounted[i];
    }
    for (size_t level = 0; level < comparison->factors->levels[factor]; level++) {
        coverage->present[factor] += levels[level].present;
        coverage->covered[factor] += levels[level].covered;
    }
    free(levels);
    return true;
}

nq_status nq_comparison_coverage(const nq_comparison *comparison, nq_coverage *coverage, nq_error *err)
{
    const nq_ledger *ledger = comparison->factors->ledger;
    double recounted_s = 0, all_s = 0;
    *coverage = (nq_coverage){0};
    for (size_t i = 0; i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        if (!nq_ledger_wants(ledger, filed))
            continue;
        all_s += filed->cpu_s;
        if (comparison->recounted[i]) {
            coverage->records++;
            coverage->units += nq_range_size(filed->units);
            recounted_s += filed->cpu_s;
        }
    }
    coverage->share = all_s > 0 ? recounted_s / all_s : coverage->records == nq_ledger_wanted_records(ledger);
    for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
        if (!count_levels(comparison, factor, coverage))
            return nq_fail_memory(err);
    return NQ_OK;
}
