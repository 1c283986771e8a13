#include "run/store/totals.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/kernels/dispatch.h"
#include "core/rotations/rotations.h"

bool nq_totals_add(nq_totals *totals, const nq_rank_total *more)
{
    size_t rank = more->origin.rank;
    if (!NQ_RESERVE(totals->of_rank, totals->rank_room, rank + 1))
        return false;
    for (; totals->rank_count <= rank; totals->rank_count++)
        totals->of_rank[totals->rank_count] = (nq_rank_total){.origin.rank = (uint32_t)totals->rank_count};
    nq_rank_total *own = &totals->of_rank[rank];
    if (more->latest_s >= own->latest_s) {
        own->origin = more->origin;
        own->latest_s = more->latest_s;
    }
    own->units += more->units;
    own->count += more->count;
    own->busy_s += more->busy_s;
    own->threads = NQ_MAX(own->threads, more->threads);
    totals->units_done += more->units;
    totals->count += more->count;
    return true;
}

static bool add_record(nq_totals *totals, const nq_record *record, const nq_origin *origin)
{
    totals->cpu_s += record->cpu_s;
    return nq_totals_add(totals, &(nq_rank_total){*origin, record->finished_at_s, nq_range_size(record->units),
                                                  record->count, record->seconds, (int)record->thread + 1});
}

bool nq_totals_add_ledger(nq_totals *totals, const nq_ledger *ledger)
{
    for (size_t i = 0; i < ledger->record_count; i++)
        if (!add_record(totals, &ledger->records[i].record, &ledger->origins[ledger->records[i].origin]))
            return false;
    return true;
}

bool nq_totals_merge(nq_totals *totals, const nq_totals *more)
{
    totals->cpu_s += more->cpu_s;
    if (more->ranks) {
        totals->ranks = more->ranks;
        memcpy(totals->cpu, more->cpu, sizeof totals->cpu);
    }
    for (size_t rank = 0; rank < more->rank_count; rank++)
        if (!nq_totals_add(totals, &more->of_rank[rank]))
            return false;
    return true;
}

void nq_totals_free(nq_totals *totals)
{
    free(totals->of_rank);
    *totals = (nq_totals){0};
}

uint64_t nq_totals_units(const nq_totals *totals)
{
    return nq_part_units(totals->manifest.part, totals->manifest.units, totals->manifest.block_units);
}

bool nq_totals_is_complete(const nq_totals *totals)
{
    return !totals->unread && totals->units_done == nq_totals_units(totals);
}

static bool is_whole_total(const nq_totals *totals)
{
    return nq_totals_is_complete(totals) && !totals->manifest.part.index && !totals->manifest.problem.restricted;
}

/* The number of all solutions that the count implies. */
static nq_u128 all_solutions(const nq_totals *totals)
{
    int n = totals->manifest.problem.board.n;
    return totals->manifest.problem.least_only ? 8 * totals->count - nq_published_rotations(n) - nq_mirror_terms(n)
                                               : totals->count;
}

nq_verdict nq_totals_verdict(const nq_totals *totals)
{
    int n = totals->manifest.problem.board.n;
    return is_whole_total(totals) ? nq_published_compare(n, all_solutions(totals)) : NQ_UNPUBLISHED;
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
    return is_whole_total(totals) ? nq_count_classes(n, all_solutions(totals), nq_published_rotations(n), &classes, err)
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
    for (uint32_t i = 0; i < ledger->folder_count; i++) {
        const nq_folder *folder = &ledger->folders[i];
        if (nq_ledger_units_left(ledger, folder) || !folder->result.readable || folder->result.count == folder->total)
            continue;
        totals->rejected = true;
        return nq_fail(err, NQ_ERR_CHECK, "%s (if the records are right, delete that file)",
                       nq_ledger_describe_result(ledger, i).message);
    }
    return NQ_OK;
}

nq_kernel_names nq_totals_kernels(const nq_totals *totals)
{
    nq_kernel_names names = {""};
    size_t length = 0;
    for (int i = 0; nq_kernel_choice(i); i++) {
        bool used = false;
        for (size_t rank = 0; rank < totals->rank_count; rank++)
            used |= !strcmp(totals->of_rank[rank].origin.kernel, nq_kernel_choice(i));
        if (used)
            length += snprintf(names.text + length, sizeof names.text - length, "%s%s", length ? "+" : "",
                               nq_kernel_choice(i));
    }
    return length ? names : (nq_kernel_names){"none"};
}

int nq_totals_threads(const nq_totals *totals)
{
    int most = 0;
    for (size_t rank = 0; rank < totals->rank_count; rank++)
        most = NQ_MAX(most, totals->of_rank[rank].threads);
    return most;
}

static json_t *count_json(nq_u128 count, bool known)
{
    return known ? json_string(nq_decimal(count).text) : json_null();
}

static json_t *units_json(const nq_totals *totals, uint64_t units)
{
    return totals->unread ? json_null() : json_integer((json_int_t)units);
}

static json_t *ranks_json(const nq_totals *totals)
{
    json_t *ranks = json_array();
    for (size_t rank = 0; rank < totals->rank_count; rank++) {
        const nq_rank_total *s = &totals->of_rank[rank];
        json_t *one =
            json_pack("{si so so si sI so sf}", "rank", (int)rank, "host", nq_json_text(s->origin.host), "kernel",
                      nq_json_text(s->origin.kernel), "threads", s->threads, "units", (json_int_t)s->units, "count",
                      count_json(s->count, !totals->rejected), "busy_seconds", s->busy_s);
        if (json_array_append_new(ranks, one)) {
            json_decref(ranks);
            return NULL;
        }
    }
    return ranks;
}

static json_t *verdict_json(nq_verdict verdict, nq_verdict yes, nq_verdict no)
{
    return verdict == yes ? json_true() : verdict == no ? json_false() : json_null();
}

json_t *nq_totals_json(const nq_totals *totals)
{
    const nq_manifest *m = &totals->manifest;
    bool complete = nq_totals_is_complete(totals) && !totals->rejected;
    nq_verdict verdict = nq_totals_verdict(totals);
    return json_pack("{si so sb so so sb ss si ss so so si si si si sf sf so ss so}", "n", m->problem.board.n, "count",
                     count_json(totals->count, complete), "complete", complete, "matches_oeis",
                     verdict_json(verdict, NQ_MATCHES_OEIS, NQ_DIFFERS_FROM_OEIS), "agrees_with_claim",
                     verdict_json(verdict, NQ_AGREES_WITH_CLAIM, NQ_DIFFERS_FROM_CLAIM), "unique",
                     m->problem.least_only, "method", nq_method_name(m->problem.method), "depth", m->problem.depth,
                     "kernel", nq_totals_kernels(totals).text, "units", units_json(totals, nq_totals_units(totals)),
                     "units_done", units_json(totals, totals->units_done), "part", (int)m->part.index, "parts",
                     (int)m->part.count, "ranks", totals->ranks ? totals->ranks : (int)totals->rank_count, "threads",
                     nq_totals_threads(totals), "seconds", totals->seconds, "cpu_seconds", totals->cpu_s, "cpu",
                     totals->cpu[0] ? json_string(totals->cpu) : json_null(), "version", nq_version(), "per_rank",
                     ranks_json(totals));
}
