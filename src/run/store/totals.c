#include "run/store/totals.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/rotations/rotations.h"

bool nq_outcome_add(nq_outcome *outcome, const nq_share *share)
{
    size_t rank = share->origin.rank;
    if (!NQ_RESERVE(outcome->shares, outcome->share_room, rank + 1))
        return false;
    for (; outcome->share_count <= rank; outcome->share_count++)
        outcome->shares[outcome->share_count] = (nq_share){.origin.rank = (uint32_t)outcome->share_count};
    nq_share *own = &outcome->shares[rank];
    if (share->latest_s >= own->latest_s) {
        own->origin = share->origin;
        own->latest_s = share->latest_s;
    }
    own->units += share->units;
    own->count += share->count;
    own->busy_s += share->busy_s;
    own->threads = NQ_MAX(own->threads, share->threads);
    outcome->units_done += share->units;
    outcome->count += share->count;
    return true;
}

static bool add_result(nq_outcome *outcome, const nq_result *result, const nq_origin *origin, uint32_t thread,
                       double at_s)
{
    outcome->cpu_s += result->cpu_s;
    return nq_outcome_add(outcome, &(nq_share){*origin, at_s, nq_range_size(result->units), result->count,
                                               result->seconds, (int)thread + 1});
}

bool nq_outcome_add_record(nq_outcome *outcome, const nq_record *record)
{
    return add_result(outcome, &record->result, &record->origin, record->thread, record->finished_at_s);
}

bool nq_outcome_add_ledger(nq_outcome *outcome, const nq_ledger *ledger)
{
    for (size_t i = 0; i < ledger->entry_count; i++) {
        const nq_entry *entry = &ledger->entries[i];
        if (!add_result(outcome, &entry->result, &ledger->origins[entry->origin], entry->thread, entry->finished_at_s))
            return false;
    }
    return true;
}

bool nq_outcome_merge(nq_outcome *outcome, const nq_outcome *part)
{
    outcome->cpu_s += part->cpu_s;
    if (part->ranks) {
        outcome->ranks = part->ranks;
        memcpy(outcome->cpu, part->cpu, sizeof outcome->cpu);
    }
    for (size_t rank = 0; rank < part->share_count; rank++)
        if (!nq_outcome_add(outcome, &part->shares[rank]))
            return false;
    return true;
}

void nq_outcome_free(nq_outcome *outcome)
{
    free(outcome->shares);
    *outcome = (nq_outcome){0};
}

uint64_t nq_outcome_units(const nq_outcome *outcome)
{
    return nq_part_units(outcome->manifest.part, outcome->manifest.units, outcome->manifest.block_units);
}

bool nq_outcome_is_complete(const nq_outcome *outcome)
{
    return outcome->units_done == nq_outcome_units(outcome);
}

static bool is_whole_total(const nq_outcome *outcome)
{
    return nq_outcome_is_complete(outcome) && !outcome->manifest.part.index && !outcome->manifest.problem.restricted;
}

/* The number of all solutions that the count implies. */
static nq_u128 all_solutions(const nq_outcome *outcome)
{
    int n = outcome->manifest.problem.board.n;
    return outcome->manifest.problem.least_only ? 8 * outcome->count - nq_published_turns(n) - nq_mirror_terms(n)
                                                : outcome->count;
}

nq_verdict nq_outcome_verdict(const nq_outcome *outcome)
{
    int n = outcome->manifest.problem.board.n;
    return is_whole_total(outcome) ? nq_published_compare(n, all_solutions(outcome)) : NQ_UNPUBLISHED;
}

nq_status nq_outcome_check(const nq_outcome *outcome, nq_error *err)
{
    const nq_problem *problem = &outcome->manifest.problem;
    int n = problem->board.n;
    if (nq_outcome_verdict(outcome) == NQ_DIFFERS_FROM_OEIS)
        return problem->least_only
                   ? nq_fail(err, NQ_ERR_CHECK, "the count %s for N=%d does not match OEIS A002562",
                             nq_decimal(outcome->count).text, n)
                   : nq_fail(err, NQ_ERR_CHECK, "the total %s for N=%d does not match OEIS A000170's %s",
                             nq_decimal(outcome->count).text, n, nq_published_total(n));
    nq_u128 classes;
    return is_whole_total(outcome) ? nq_count_classes(n, all_solutions(outcome), nq_published_turns(n), &classes, err)
                                   : NQ_OK;
}

nq_kernel_names nq_outcome_kernels(const nq_outcome *outcome)
{
    static const char *const kernels[] = {"portable", "neon", "avx2", "avx512"};
    nq_kernel_names names = {""};
    size_t length = 0;
    for (size_t i = 0; i < NQ_LENGTH(kernels); i++) {
        bool used = false;
        for (size_t rank = 0; rank < outcome->share_count; rank++)
            used |= !strcmp(outcome->shares[rank].origin.kernel, kernels[i]);
        if (used)
            length += snprintf(names.text + length, sizeof names.text - length, "%s%s", length ? "+" : "", kernels[i]);
    }
    return length ? names : (nq_kernel_names){"none"};
}

int nq_outcome_threads(const nq_outcome *outcome)
{
    int most = 0;
    for (size_t rank = 0; rank < outcome->share_count; rank++)
        most = NQ_MAX(most, outcome->shares[rank].threads);
    return most;
}

static json_t *shares_json(const nq_outcome *outcome)
{
    json_t *shares = json_array();
    for (size_t rank = 0; rank < outcome->share_count; rank++) {
        const nq_share *s = &outcome->shares[rank];
        json_t *share = json_pack("{si so so si sI ss sf}", "rank", (int)rank, "host", nq_json_text(s->origin.host),
                                  "kernel", nq_json_text(s->origin.kernel), "threads", s->threads, "units",
                                  (json_int_t)s->units, "count", nq_decimal(s->count).text, "busy_seconds", s->busy_s);
        if (json_array_append_new(shares, share)) {
            json_decref(shares);
            return NULL;
        }
    }
    return shares;
}

static json_t *verdict_json(nq_verdict verdict, nq_verdict yes, nq_verdict no)
{
    return verdict == yes ? json_true() : verdict == no ? json_false() : json_null();
}

json_t *nq_outcome_json(const nq_outcome *o)
{
    const nq_manifest *m = &o->manifest;
    bool complete = nq_outcome_is_complete(o);
    nq_verdict verdict = nq_outcome_verdict(o);
    return json_pack("{si so sb so so sb ss si ss sI sI si si si si sf sf so ss so}", "n", m->problem.board.n, "count",
                     complete ? json_string(nq_decimal(o->count).text) : json_null(), "complete", complete,
                     "matches_oeis", verdict_json(verdict, NQ_MATCHES_OEIS, NQ_DIFFERS_FROM_OEIS), "agrees_with_claim",
                     verdict_json(verdict, NQ_AGREES_WITH_CLAIM, NQ_DIFFERS_FROM_CLAIM), "unique",
                     m->problem.least_only, "method", nq_method_name(m->problem.method), "depth", m->problem.depth,
                     "kernel", nq_outcome_kernels(o).text, "units", (json_int_t)nq_outcome_units(o), "units_done",
                     (json_int_t)o->units_done, "part", (int)m->part.index, "parts", (int)m->part.count, "ranks",
                     o->ranks ? o->ranks : (int)o->share_count, "threads", nq_outcome_threads(o), "seconds", o->seconds,
                     "cpu_seconds", o->cpu_s, "cpu", o->cpu[0] ? json_string(o->cpu) : json_null(), "version",
                     nq_version(), "per_rank", shares_json(o));
}

bool nq_result_read(const char *tree, nq_u128 *count)
{
    json_t *root = NULL;
    nq_read_json(nq_path_of("%s/result.json", tree).text, &root, NULL);
    const char *text = json_string_value(json_object_get(root, "count"));
    bool found = text && nq_parse_decimal(text, strlen(text), count);
    json_decref(root);
    return found;
}
