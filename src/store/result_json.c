#include "store/result_json.h"

#include <stdlib.h>

#include "store/manifest_json.h"

static json_t *verdict_json(nq_verdict verdict, nq_verdict yes, nq_verdict no)
{
    return verdict == yes ? json_true() : verdict == no ? json_false() : json_null();
}

static json_t *utilisation_json(const nq_totals *totals)
{
    return totals->effort && totals->ranks ? json_real(nq_effort_utilisation(totals->effort, totals->seconds))
                                           : json_null();
}

static json_t *slow_hosts_json(const nq_effort *effort)
{
    json_t *names = json_array();
    for (size_t host = 0; effort && host < effort->host_count; host++)
        if (nq_effort_complaint(effort, host).text[0])
            nq_json_append(&names, nq_json_text(effort->hosts[host].name));
    return names;
}

static json_t *entries_json(const nq_rank_table *table, bool with_hosts, bool with_counts)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < table->count; i++) {
        const nq_rank_total *e = &table->entries[i];
        json_t *o = json_object();
        nq_json_set(&o, "rank", nq_json_integer_if(e->origin.rank, !table->is_folded));
        nq_json_set(&o, "part", nq_json_integer_if(e->origin.part, !table->is_folded));
        nq_json_set(&o, "host", nq_json_text(with_hosts ? e->origin.host : NULL));
        nq_json_set(&o, "kernel", nq_json_text(e->origin.kernel));
        nq_json_set(&o, "threads", json_integer(e->threads));
        nq_json_set(&o, "units", nq_json_integer(e->units));
        nq_json_set(&o, "count", nq_json_count(e->count, with_counts));
        nq_json_set(&o, "busy_seconds", json_real(e->busy_s));
        nq_json_append(&entries, o);
    }
    return entries;
}

static json_t *per_rank_json(const nq_totals *totals)
{
    bool with_counts = nq_totals_give_counts(totals) && !totals->crossed;
    if (!nq_rank_table_is_too_long(&totals->by_rank))
        return entries_json(&totals->by_rank, true, with_counts);
    nq_rank_table kernels;
    json_t *entries =
        nq_rank_table_by_kernel(&totals->by_rank, &kernels) ? entries_json(&kernels, false, with_counts) : NULL;
    free(kernels.entries);
    return entries;
}

json_t *nq_result_json(const nq_totals *totals, nq_answer answer, bool with_job)
{
    const nq_manifest *m = &totals->manifest;
    nq_verdict verdict = nq_totals_verdict(totals);
    json_t *o = json_object();
    nq_json_set(&o, "n", json_integer(m->problem.board.n));
    nq_json_set(&o, "count", nq_json_count(answer.count, answer.has_count));
    nq_json_set(&o, "complete", json_boolean(answer.complete));
    nq_json_set(&o, "matches_oeis", verdict_json(verdict, NQ_MATCHES_OEIS, NQ_DIFFERS_FROM_OEIS));
    nq_json_set(&o, "agrees_with_claim", verdict_json(verdict, NQ_AGREES_WITH_CLAIM, NQ_DIFFERS_FROM_CLAIM));
    nq_json_set(&o, "unique", json_boolean(answer.unique));
    nq_json_set(&o, "method", json_string(nq_method_name(m->problem.method)));
    nq_json_set(&o, "depth", json_integer(m->problem.depth));
    nq_json_set(&o, "kernel", json_string(nq_totals_kernels(totals).text));
    nq_json_set(&o, "units", nq_json_integer_if(totals->units, !totals->unread));
    nq_json_set(&o, "units_done", nq_json_integer_if(totals->units_done, !totals->unread));
    nq_json_set(&o, "part", json_integer(nq_parts_only(&m->parts).index));
    nq_json_set(&o, "parts", json_integer(m->parts.count));
    nq_json_set(&o, "section", json_integer(nq_number_list_only(&m->sections)));
    nq_json_set(&o, "sections", nq_json_integer_if(nq_manifest_sections(m), !totals->unread));
    nq_json_set(&o, "ranks", json_integer(nq_totals_ranks(totals)));
    nq_json_set(&o, "threads", json_integer(nq_totals_threads(totals)));
    if (with_job)
        nq_json_set(&o, "seconds", json_real(totals->seconds));
    nq_json_set(&o, "cpu_seconds", json_real(totals->cpu_s));
    if (with_job) {
        nq_json_set(&o, "utilisation", utilisation_json(totals));
        nq_json_set(&o, "slow_hosts", slow_hosts_json(totals->effort));
        nq_json_set(&o, "cpu", nq_json_text(totals->cpu[0] ? totals->cpu : NULL));
    }
    nq_json_set(&o, "version", json_string(nq_version()));
    nq_json_set(&o, "part_list", nq_number_list_json(&m->parts.chosen));
    nq_json_set(&o, "section_list", nq_number_list_json(&m->sections));
    nq_json_set(&o, "counted_at", nq_json_date(totals->latest_s));
    nq_json_set(&o, "per_rank", per_rank_json(totals));
    return o;
}

nq_status nq_result_write(const char *folder, const nq_totals *totals, nq_error *err)
{
    json_t *result = nq_result_json(totals, nq_totals_answer(totals), true);
    return nq_publish_json(nq_result_path(folder).text, result, false, err);
}
