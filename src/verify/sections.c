#include "verify/sections.h"

#include <inttypes.h>
#include <stdio.h>

/* The first section from `first` on whose end no record of either ledger crosses. None crosses that of the last. */
static uint32_t last_of_group(const nq_ledger *ledger, const nq_ledger *other, uint32_t first)
{
    for (uint32_t last = first;; last++) {
        uint64_t end = nq_manifest_section(&ledger->manifest, last).end;
        if (!nq_range_size(nq_ledger_crossing(ledger, end)) && !nq_range_size(nq_ledger_crossing(other, end)))
            return last;
    }
}

static nq_subtotal subtotal_of(const nq_ledger *ledger, uint32_t first, uint32_t last)
{
    const nq_manifest *manifest = &ledger->manifest;
    nq_range units = {nq_manifest_section(manifest, first).begin, nq_manifest_section(manifest, last).end};
    nq_sum sum = nq_ledger_sum_within(ledger, units);
    return (nq_subtotal){first, last, sum.units, sum.known, sum.count};
}

nq_subtotal nq_subtotal_from(const nq_ledger *ledger, uint32_t first)
{
    return subtotal_of(ledger, first, last_of_group(ledger, ledger, first));
}

static nq_short_text name_sections(nq_subtotal subtotal)
{
    nq_short_text name;
    if (subtotal.first == subtotal.last)
        snprintf(name.text, sizeof name.text, "section %" PRIu32, subtotal.first);
    else
        snprintf(name.text, sizeof name.text, "the sum of sections %" PRIu32 " to %" PRIu32, subtotal.first,
                 subtotal.last);
    return name;
}

nq_status nq_sections_compare(const nq_ledger *ledger, const nq_ledger *other, nq_section_comparison *against,
                              nq_findings *findings, nq_error *err)
{
    const nq_number_list *chosen = &ledger->manifest.sections;
    for (uint32_t first = 1, last; first <= nq_manifest_sections(&ledger->manifest); first = last + 1) {
        last = last_of_group(ledger, other, first);
        nq_subtotal own = subtotal_of(ledger, first, last), others = subtotal_of(other, first, last);
        if (ledger->manifest.parts.chosen.count && !own.units)
            continue; /* to agree that a part has no units there proves nothing */
        uint32_t wanted = 0;
        for (uint32_t section = first; section <= last; section++)
            wanted += !chosen->count || nq_number_list_has(chosen, section);
        against->sections += wanted;
        if (!own.complete || !others.complete || wanted <= last - first)
            continue;
        against->compared += last - first + 1;
        if (own.count == others.count)
            continue;
        nq_error_set(nq_findings_add(findings), 0, "%s is %s in %s, but %s in %s", name_sections(own).text,
                     nq_decimal(own.count).text, ledger->directory.text, nq_decimal(others.count).text,
                     other->directory.text);
        if (!nq_ranges_extend(&against->differing, (nq_range){first, last + 1}))
            return nq_fail_memory(err);
    }
    if (!against->compared)
        nq_error_set(nq_findings_add(findings), 0, "no section has a subtotal in both %s and %s",
                     ledger->directory.text, other->directory.text);
    return NQ_OK;
}
