#include "run/store/comparison.h"

#include <inttypes.h>
#include <stdlib.h>

#include "run/store/draw.h"

bool nq_comparison_create(nq_comparison *comparison, const nq_traits *traits, nq_findings *findings)
{
    *comparison = (nq_comparison){.traits = traits, .findings = findings};
    comparison->recounted = calloc(traits->ledger->record_count + 1, sizeof *comparison->recounted);
    return comparison->recounted;
}

void nq_comparison_free(nq_comparison *comparison)
{
    free(comparison->recounted);
}

/* Drawn units are one record. But if its line was deleted and they were counted again, they may be several by now. */
static void note_difference(nq_comparison *comparison, nq_excerpt excerpt, nq_u128 recount)
{
    const nq_ledger *ledger = comparison->traits->ledger;
    size_t more = excerpt.end - excerpt.first - 1;
    nq_error first = nq_ledger_name_record(ledger, &ledger->records[excerpt.first]);
    nq_error *finding = nq_findings_add(comparison->findings);
    comparison->differences++;
    if (more)
        nq_error_set(finding, 0, "%s: that record and the next %zu add up to %s, but a recount gives %s", first.message,
                     more, nq_decimal(excerpt.count).text, nq_decimal(recount).text);
    else
        nq_error_set(finding, 0, "%s: the record says %s, but a recount gives %s", first.message,
                     nq_decimal(excerpt.count).text, nq_decimal(recount).text);
}

void nq_comparison_add(nq_comparison *comparison, nq_range drawn, nq_tally recount)
{
    comparison->drawn++;
    if (recount.units < nq_range_size(drawn))
        return;
    comparison->finished++;
    nq_excerpt excerpt = nq_ledger_excerpt(comparison->traits->ledger, drawn);
    if (excerpt.units_done < nq_range_size(drawn))
        return; /* they are of a part that was not read, or the run lacks them, which is a finding of its own */
    for (size_t i = excerpt.first; i < excerpt.end; i++)
        comparison->recounted[i] = true;
    if (excerpt.count != recount.count)
        note_difference(comparison, excerpt, recount.count);
}

void nq_comparison_add_audit(nq_comparison *comparison, const nq_ledger *audit)
{
    for (const nq_folder *folder = audit->folders; folder < audit->folders + audit->folder_count; folder++)
        for (size_t i = 0; i < folder->draw.ranges.count; i++) {
            nq_excerpt recount = nq_ledger_excerpt(audit, folder->draw.ranges.items[i]);
            nq_comparison_add(comparison, folder->draw.ranges.items[i], (nq_tally){recount.units_done, recount.count});
        }
}

void nq_comparison_include(nq_comparison *comparison, const nq_comparison *other)
{
    for (size_t i = 0; i < comparison->traits->ledger->record_count; i++)
        comparison->recounted[i] |= other->recounted[i];
}

static bool count_values(const nq_comparison *comparison, nq_excerpt all, nq_trait trait, nq_coverage *coverage)
{
    struct {
        bool present, covered;
    } *values = calloc(comparison->traits->values[trait] + 1, sizeof *values);
    if (!values)
        return false;
    for (size_t i = all.first; i < all.end; i++) {
        size_t value = nq_trait_of(comparison->traits, i, trait);
        values[value].present = true;
        values[value].covered |= comparison->recounted[i];
    }
    for (size_t value = 0; value < comparison->traits->values[trait]; value++) {
        coverage->present[trait] += values[value].present;
        coverage->covered[trait] += values[value].covered;
    }
    free(values);
    return true;
}

nq_status nq_comparison_coverage(const nq_comparison *comparison, nq_coverage *coverage, nq_error *err)
{
    const nq_ledger *ledger = comparison->traits->ledger;
    nq_excerpt all = nq_ledger_section(ledger);
    double recounted_s = 0;
    *coverage = (nq_coverage){0};
    for (size_t i = all.first; i < all.end; i++)
        if (comparison->recounted[i]) {
            coverage->records++;
            coverage->units += nq_range_size(ledger->records[i].record.units);
            recounted_s += ledger->records[i].record.cpu_s;
        }
    coverage->share = all.cpu_s > 0 ? recounted_s / all.cpu_s : coverage->records == all.end - all.first;
    for (nq_trait trait = 0; trait < NQ_TRAITS; trait++)
        if (!count_values(comparison, all, trait, coverage))
            return nq_fail_memory(err);
    return NQ_OK;
}

static json_t *traits_json(const size_t counts[NQ_TRAITS])
{
    return json_pack("{sI sI sI}", "hosts", (json_int_t)counts[NQ_HOST], "kernels", (json_int_t)counts[NQ_KERNEL],
                     "layers", (json_int_t)counts[NQ_LAYER]);
}

json_t *nq_coverage_json(const nq_coverage *coverage)
{
    return json_pack("{sI sI sf so so}", "recounted_records", (json_int_t)coverage->records, "recounted_units",
                     (json_int_t)coverage->units, "recounted_share", coverage->share, "covered",
                     traits_json(coverage->covered), "took_part", traits_json(coverage->present));
}

static nq_status check_edges(const nq_ledger *audit, const nq_ranges *drawn, const nq_ledger *run, nq_error *err)
{
    for (const nq_range *units = drawn->items; units < drawn->items + drawn->count; units++)
        if (nq_ledger_crosses(run, units->begin) || nq_ledger_crosses(run, units->end))
            return nq_fail(err, NQ_ERR_INPUT,
                           "%s is an audit of other records: it drew the units %" PRIu64 "..%" PRIu64
                           ", which are no record of %s. Each run needs audits of its own",
                           audit->directory.text, units->begin, units->end - 1, run->directory.text);
    return NQ_OK;
}

/* A draw states its own length, so it cannot vouch for that. The run can: the folder's seed is drawn from it again. If
 * records were counted anew since, others may come, but no more of them; unless all were drawn, and then the units are
 * the same. */
static nq_status check_length(const nq_ledger *audit, uint32_t index, const nq_traits *run, nq_error *err)
{
    const nq_folder *folder = &audit->folders[index];
    const nq_manifest *m = &audit->manifest;
    bool by_part = m->part.count == run->ledger->manifest.part.count;
    if (!by_part && m->part.count && (run->ledger->manifest.part.index || nq_folder_units_left(run->ledger->folders)))
        return NQ_OK; /* the parts share one draw, which only the whole run gives again */
    nq_ranges again = {0};
    bool fine =
        nq_draw_records(run,
                        (nq_draw_request){m->audit.sample, folder->draw.seed, by_part ? folder->part : (nq_part){0},
                                          nq_manifest_section(m, m->section)},
                        &again);
    uint64_t records = 0, units = 0;
    for (size_t i = 0; i < again.count; i++)
        if (nq_part_index(m->part.count, m->block_units, again.items[i].begin) == folder->part.index) {
            records++;
            units += nq_range_size(again.items[i]);
        }
    bool takes_all = again.count < m->audit.sample;
    nq_ranges_free(&again);
    if (!fine)
        return nq_fail_memory(err);
    if (folder->draw.ranges.count >= records || (takes_all && folder->draw.ranges.units >= units))
        return NQ_OK;
    return nq_fail(err, NQ_ERR_CHECK,
                   "%s is cut short: it has %zu record%s, but its sample and seed draw %" PRIu64
                   "; restore it, or begin the audit in a new directory",
                   nq_draw_path(nq_ledger_folder_path(audit, index).text).text, folder->draw.ranges.count,
                   nq_plural(folder->draw.ranges.count), records);
}

nq_status nq_audit_fits(const nq_ledger *audit, const nq_traits *run, nq_error *err)
{
    uint64_t drawn = 0;
    for (uint32_t i = 0; i < audit->folder_count; i++) {
        NQ_TRY(check_edges(audit, &audit->folders[i].draw.ranges, run->ledger, err));
        drawn += audit->folders[i].draw.ranges.count;
    }
    bool shares_one_draw = audit->manifest.part.count != run->ledger->manifest.part.count;
    for (uint32_t i = 0; i < audit->folder_count; i++)
        if (audit->folders[i].draw.exists &&
            (shares_one_draw ? drawn : audit->folders[i].draw.ranges.count) < audit->manifest.audit.sample)
            NQ_TRY(check_length(audit, i, run, err));
    return NQ_OK;
}
