#include "store/totals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/kernels/dispatch.h"
#include "core/rotations/rotations.h"

/* A record's time goes by the share of its units that are wanted. */
static double wanted_cpu_s(const nq_ledger *ledger, const nq_filed_record *filed)
{
    return filed->cpu_s * (double)nq_ranges_units_in(&ledger->wanted, filed->units) /
           (double)nq_range_size(filed->units);
}

static bool add_records(nq_totals *totals, const nq_ledger *ledger)
{
    int *ranks = calloc(ledger->folder_count + 1, sizeof *ranks); /* of each folder */
    if (!ranks)
        return false;
    for (const nq_filed_record *filed = ledger->records; filed < ledger->records + ledger->record_count; filed++)
        if (nq_ledger_wants(ledger, filed)) {
            int *own = &ranks[ledger->files[filed->file].folder], more = NQ_MAX(filed->rank + 1 - *own, 0);
            *own += more;
            totals->recorded_ranks += more;
            totals->cpu_s += wanted_cpu_s(ledger, filed);
            totals->latest_s = NQ_MAX(totals->latest_s, filed->finished_at_s);
        }
    for (size_t i = 0; i < ledger->repeat_count; i++)
        totals->repeats_cpu_s += wanted_cpu_s(ledger, &ledger->repeats[i]);
    totals->cpu_s += totals->repeats_cpu_s;
    free(ranks);
    return true;
}

/* Where all units cost alike no plan is made, as that can take long. */
static bool add_costs(nq_totals *totals, const nq_ledger *ledger)
{
    totals->cost = (double)totals->units;
    totals->cost_done = (double)totals->units_done;
    if (!nq_problem_spec(&ledger->manifest.problem)->has_costs)
        return true;
    nq_plan plan;
    if (nq_plan_create(&plan, &ledger->manifest.problem, NULL, NULL) != NQ_OK)
        return false;
    totals->cost = nq_ranges_cost(&ledger->wanted, &plan);
    totals->cost_done = 0;
    for (size_t i = 0; i < ledger->record_count; i++)
        totals->cost_done += nq_ranges_cost_in(&ledger->wanted, ledger->records[i].units, &plan);
    nq_plan_free(&plan);
    return true;
}

bool nq_totals_read(nq_totals *totals, const nq_ledger *ledger)
{
    nq_sum sum = nq_ledger_sum(ledger);
    totals->units = sum.units;
    totals->units_done = sum.units_done;
    totals->lacks_draws = nq_ledger_lacks_draws(ledger);
    totals->count = sum.count;
    totals->crossed = sum.crossed;
    totals->lacks_count = sum.crossed && !sum.known;
    totals->cpu_s = totals->repeats_cpu_s = totals->latest_s = totals->others_cost = 0;
    totals->recorded_ranks = 0;
    totals->by_rank.count = totals->by_rank.is_folded = 0;
    totals->unread = false;
    return add_costs(totals, ledger) && add_records(totals, ledger) &&
           nq_rank_table_add_ledger(&totals->by_rank, ledger);
}

bool nq_totals_add_round(nq_totals *totals, const nq_totals *round)
{
    totals->units_done += round->units_done;
    totals->cost_done += round->cost_done;
    totals->others_cost += round->others_cost;
    totals->units_added += round->units_done;
    totals->count += round->count;
    totals->lacks_count |= totals->crossed; /* until the records are read again */
    totals->cpu_s += round->cpu_s;
    totals->latest_s = NQ_MAX(totals->latest_s, round->latest_s);
    if (round->ranks) {
        totals->ranks = round->ranks;
        totals->threads = round->threads;
        memcpy(totals->cpu, round->cpu, sizeof totals->cpu);
    }
    bool fine = true;
    for (size_t i = 0; fine && i < round->by_rank.count; i++)
        fine = nq_rank_table_add(&totals->by_rank, &round->by_rank.entries[i]);
    nq_rank_table_tidy(&totals->by_rank);
    return fine;
}

void nq_totals_credit(nq_totals *totals, size_t entry, const nq_record *record, const nq_plan *plan)
{
    totals->cost_done += nq_plan_cost(plan, record->units.begin, record->units.end);
    totals->by_rank.entries[entry].units += nq_range_size(record->units);
    totals->by_rank.entries[entry].count += record->count;
    totals->units_done += nq_range_size(record->units);
    totals->count += record->count;
    totals->latest_s = record->finished_at_s;
}

void nq_totals_free(nq_totals *totals)
{
    free(totals->by_rank.entries);
    totals->by_rank = (nq_rank_table){0};
}

bool nq_totals_is_complete(const nq_totals *totals)
{
    return !totals->unread && !totals->lacks_draws && totals->units_done == totals->units;
}

double nq_totals_percent(const nq_totals *totals)
{
    double done = totals->cost_done + totals->others_cost;
    return nq_percent_of(totals->cost > 0 ? done / totals->cost : 0, totals->units_done >= totals->units);
}

static bool has_several(const nq_number_list *list)
{
    return list->count && !nq_number_list_only(list);
}

bool nq_totals_make_result(const nq_totals *totals)
{
    const nq_manifest *m = &totals->manifest;
    return !m->sections.count && !has_several(&m->parts.chosen) && !nq_manifest_is_audit(m) && !totals->lacks_count;
}

bool nq_totals_is_finished(const nq_totals *totals, const nq_ledger *ledger)
{
    const nq_folder *folder = nq_ledger_folder(ledger, nq_parts_only(&totals->manifest.parts));
    return nq_totals_is_complete(totals) &&
           (!nq_totals_make_result(totals) || (folder && nq_result_gives(&folder->result, totals->count)));
}

/* A list of parts or sections may name them all. */
bool nq_totals_is_whole(const nq_totals *totals)
{
    const nq_manifest *m = &totals->manifest;
    bool has_all = m->parts.chosen.count || m->sections.count
                       ? totals->units == m->units && (has_several(&m->parts.chosen) || has_several(&m->sections))
                       : true;
    return nq_totals_is_complete(totals) && has_all && !nq_manifest_is_audit(m) && !m->problem.restricted;
}

/* The number of all solutions that the count implies. */
static nq_u128 all_solutions(const nq_totals *totals)
{
    int n = totals->manifest.problem.board.n;
    return totals->manifest.problem.least_only ? 8 * totals->count - nq_symmetric_terms(n, nq_published_rotations(n))
                                               : totals->count;
}

nq_verdict nq_totals_verdict(const nq_totals *totals)
{
    int n = totals->manifest.problem.board.n;
    return nq_totals_is_whole(totals) ? nq_published_compare(n, all_solutions(totals)) : NQ_UNPUBLISHED;
}

static nq_status check_published(const nq_totals *totals, nq_error *err)
{
    const nq_problem *problem = &totals->manifest.problem;
    int n = problem->board.n;
    if (nq_totals_verdict(totals) == NQ_DIFFERS_FROM_OEIS)
        return problem->least_only
                   ? nq_fail(err, NQ_ERR_CHECK, "the count %s for N=%d does not match OEIS A002562",
                             nq_decimal(totals->count).text, n)
                   : nq_fail(err, NQ_ERR_CHECK, "the total %s for N=%d does not match OEIS A000170's %s",
                             nq_decimal(totals->count).text, n, nq_published_total(n));
    nq_u128 classes;
    return nq_totals_is_whole(totals)
               ? nq_count_classes(n, all_solutions(totals), nq_published_rotations(n), &classes, err)
               : NQ_OK;
}

nq_status nq_totals_check(nq_totals *totals, nq_error *err)
{
    nq_status status = check_published(totals, err);
    totals->rejected |= status != NQ_OK;
    return status;
}

nq_status nq_totals_check_ledger(nq_totals *totals, const nq_ledger *ledger, nq_error *err)
{
    NQ_TRY(nq_totals_check(totals, err));
    if (nq_totals_verdict(totals) == NQ_MATCHES_OEIS)
        return NQ_OK;
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++)
        if (folder->result.readable && nq_ledger_result_is_wrong(ledger, folder)) {
            totals->rejected = true;
            return nq_fail(err, NQ_ERR_CHECK, "%s (if the records are right, delete that file)",
                           nq_folder_describe_result(folder).message);
        }
    return NQ_OK;
}

nq_kernel_names nq_totals_kernels(const nq_totals *totals)
{
    nq_kernel_names names = {""};
    size_t length = 0;
    for (int i = 0; nq_kernel_choice(i); i++) {
        bool used = false;
        for (size_t entry = 0; entry < totals->by_rank.count; entry++) {
            const nq_rank_total *own = &totals->by_rank.entries[entry];
            bool worked = own->units || own->busy_s > 0; /* one that has only had portions has no units */
            used |= (worked || !totals->units_done) && !strcmp(own->origin.kernel, nq_kernel_choice(i));
        }
        if (used)
            length += snprintf(names.text + length, sizeof names.text - length, "%s%s", length ? "+" : "",
                               nq_kernel_choice(i));
    }
    return length ? names : (nq_kernel_names){"none"};
}

int nq_totals_ranks(const nq_totals *totals)
{
    return totals->ranks ? totals->ranks : totals->recorded_ranks;
}

int nq_totals_threads(const nq_totals *totals)
{
    int most = 0;
    for (size_t i = 0; i < totals->by_rank.count; i++)
        most = NQ_MAX(most, totals->by_rank.entries[i].threads);
    return totals->ranks ? totals->threads : most;
}

bool nq_totals_give_counts(const nq_totals *totals)
{
    return !totals->rejected && !totals->lacks_count && !nq_manifest_is_audit(&totals->manifest);
}

nq_answer nq_totals_answer(const nq_totals *totals)
{
    bool complete = nq_totals_is_complete(totals) && !totals->rejected;
    return (nq_answer){.count = totals->count,
                       .has_count = complete && nq_totals_give_counts(totals),
                       .complete = complete,
                       .unique = totals->manifest.problem.least_only};
}
