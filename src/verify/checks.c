#include "verify/checks.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "store/shard_damage.h"

nq_error *nq_findings_add(nq_findings *findings)
{
    return findings->count++ < NQ_KEPT_FINDINGS ? &findings->first[findings->count - 1] : NULL;
}

void nq_check_lines(const nq_ledger *ledger, bool explain, nq_findings *findings)
{
    for (const nq_dropped *dropped = ledger->dropped; dropped < ledger->dropped + ledger->dropped_count; dropped++)
        if (!nq_dropped_is_harmless(ledger, dropped) || (explain && dropped->flaw != NQ_TORN))
            nq_error_set(nq_findings_add(findings), 0, "%s", nq_ledger_describe(ledger, dropped).message);
}

/* Names a part that is finished, for the site that has no others to count. */
static nq_phrase way_to_one_part(const nq_ledger *ledger)
{
    nq_phrase way = {""};
    for (const nq_folder *folder = ledger->folders + ledger->folder_count; --folder > ledger->folders;)
        if (folder->is_summed && folder->sum.units && folder->sum.known)
            snprintf(way.text, sizeof way.text, ", and --part %" PRIu32 "/%" PRIu32 " checks that part alone",
                     folder->part.index, folder->part.count);
    return way;
}

void nq_check_units(const nq_ledger *ledger, nq_findings *findings)
{
    nq_sum sum = nq_ledger_sum(ledger);
    if (sum.units_done == sum.units)
        return;
    const nq_manifest *manifest = &ledger->manifest;
    nq_ranges missing = {0};
    nq_ledger_missing(ledger, &missing); /* if memory runs out, it still has the first */
    nq_error_set(nq_findings_add(findings), 0,
                 "the %s is unfinished: %" PRIu64 " of %" PRIu64 " units are missing, the first being %" PRIu64
                 "; --so-far checks what is counted%s",
                 manifest->sections.count       ? "section"
                 : manifest->parts.chosen.count ? "part"
                                                : "run",
                 sum.units - sum.units_done, sum.units, missing.count ? missing.items->begin : 0,
                 way_to_one_part(ledger).text);
    nq_ranges_free(&missing);
}

/* A part's folder may have been copied without the records of other folders that its result rests on. */
bool nq_check_result_fails(const nq_ledger *ledger, const nq_folder *folder)
{
    return nq_ledger_result_is_wrong(ledger, folder) ||
           (folder == ledger->folders && nq_folder_result_is_early(folder));
}

void nq_check_totals(const nq_ledger *ledger, nq_totals *totals, nq_findings *findings)
{
    for (size_t i = 0; !ledger->manifest.sections.count && i < ledger->folder_count; i++)
        if (nq_check_result_fails(ledger, &ledger->folders[i]))
            nq_error_set(nq_findings_add(findings), 0, "%s", nq_folder_describe_result(&ledger->folders[i]).message);
    nq_error finding;
    if (nq_totals_check(totals, &finding) != NQ_OK)
        nq_error_set(nq_findings_add(findings), 0, "%s", finding.message);
}

typedef struct {
    const nq_plan *plan;
    nq_start first, last; /* the record's first and last unit */
    uint64_t seen;
    uint8_t previous[NQ_MAX_N];
    const char *fault;
} inspector;

static bool is_solution(const nq_board *board, const uint8_t *columns)
{
    uint64_t used = 0, sums = 0, differences = 0;
    for (int row = 0; row < board->n; row++) {
        used |= board->allowed[row] & 1U << columns[row];
        sums |= UINT64_C(1) << (row + columns[row]);
        differences |= UINT64_C(1) << (row - columns[row] + NQ_MAX_N);
    }
    return __builtin_popcountll(used) == board->n && __builtin_popcountll(sums) == board->n &&
           __builtin_popcountll(differences) == board->n;
}

/* Solutions that rise within each record and keep to its units rise throughout, so none can repeat. */
static bool inspect(const uint8_t *columns, int n, void *context)
{
    inspector *in = context;
    if (!is_solution(&in->plan->problem.board, columns))
        in->fault = "is not a valid solution";
    else if (in->plan->problem.least_only && !nq_solution_is_least(columns, n))
        in->fault = "is not the least of its class";
    else if (nq_plan_compare(in->plan, columns, &in->first) < 0 || nq_plan_compare(in->plan, columns, &in->last) > 0)
        in->fault = "belongs to other units";
    else if (in->seen && memcmp(columns, in->previous, n) <= 0)
        in->fault = "is out of order or repeated";
    in->seen++;
    memcpy(in->previous, columns, n);
    return !in->fault;
}

nq_status nq_check_shards(const nq_ledger *ledger, const nq_plan *plan, const atomic_bool *cancel,
                          nq_findings *findings, nq_error *err)
{
    for (size_t i = 0; ledger->manifest.shards && i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        if (!nq_ledger_wants(ledger, filed))
            continue;
        inspector in = {.plan = plan,
                        .first = nq_plan_locate(plan, filed->units.begin),
                        .last = nq_plan_locate(plan, filed->units.end - 1)};
        nq_error cause;
        nq_piece_address piece = nq_ledger_piece(ledger, filed);
        nq_status status = nq_piece_read(&piece, inspect, &in, cancel, &cause);
        if (nq_cancelled(cancel))
            return NQ_STOPPED;
        if (status == NQ_STOPPED)
            nq_error_set(&cause, 0, "its solution %" PRIu64 " in %s %s", in.seen, piece.shard.text, in.fault);
        if (status == NQ_STOPPED || status == NQ_ERR_CHECK)
            nq_error_set(nq_findings_add(findings), 0, "%s: %s", nq_ledger_name_record(ledger, filed).message,
                         cause.message);
        else if (status != NQ_OK)
            return nq_fail(err, status, "%s", cause.message);
    }
    return NQ_OK;
}
