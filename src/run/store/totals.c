#include "run/store/totals.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/kernels/dispatch.h"
#include "core/rotations/rotations.h"

static void add_to_rank(nq_rank_total *own, const nq_rank_total *more)
{
    own->units += more->units;
    own->count += more->count;
    own->busy_s += more->busy_s;
    own->threads = NQ_MAX(own->threads, more->threads);
}

bool nq_totals_add(nq_totals *totals, const nq_rank_total *more)
{
    if (!NQ_RESERVE(totals->of_rank, totals->rank_room, totals->rank_count + 1))
        return false;
    totals->of_rank[totals->rank_count++] = *more;
    totals->units_done += more->units;
    totals->count += more->count;
    return true;
}

void nq_totals_credit(nq_totals *totals, size_t entry, const nq_record *record)
{
    add_to_rank(&totals->of_rank[entry], &(nq_rank_total){.units = nq_range_size(record->units),
                                                          .count = record->count,
                                                          .threads = (int)record->thread + 1});
    totals->units_done += nq_range_size(record->units);
    totals->count += record->count;
}

static int by_part_and_rank(const nq_origin *x, const nq_origin *y)
{
    return x->part != y->part ? NQ_COMPARE(x->part, y->part) : NQ_COMPARE(x->rank, y->rank);
}

static int by_origin(const void *a, const void *b)
{
    const nq_origin *x = a, *y = b;
    int order = by_part_and_rank(x, y);
    order = order ? order : strcmp(x->host, y->host);
    return order ? order : strcmp(x->kernel, y->kernel);
}

/* An entry without units only says that there was such a rank, so it gives way to any other of that rank. */
void nq_totals_tidy(nq_totals *totals)
{
    if (!totals->rank_count)
        return;
    qsort(totals->of_rank, totals->rank_count, sizeof *totals->of_rank, by_origin);
    nq_rank_total *last = totals->of_rank;
    for (const nq_rank_total *next = last + 1; next < totals->of_rank + totals->rank_count; next++) {
        if (!last->units && !by_part_and_rank(&last->origin, &next->origin))
            last->origin = next->origin;
        if (next->units ? by_origin(last, next) : by_part_and_rank(&last->origin, &next->origin))
            *++last = *next;
        else
            add_to_rank(last, next);
    }
    totals->rank_count = last - totals->of_rank + 1;
}

/* Gives each rank that has no record an entry, if a later rank of its part has one. */
static bool add_idle_ranks(nq_totals *totals)
{
    nq_totals_tidy(totals);
    nq_origin idle = {0};
    for (size_t i = 0, count = totals->rank_count; i < count; i++) {
        nq_origin busy = totals->of_rank[i].origin;
        if (busy.part != idle.part)
            idle = (nq_origin){.part = busy.part};
        for (; idle.rank < busy.rank; idle.rank++)
            if (!nq_totals_add(totals, &(nq_rank_total){.origin = idle}))
                return false;
        idle.rank = busy.rank + 1;
    }
    nq_totals_tidy(totals);
    return true;
}

bool nq_totals_add_ledger(nq_totals *totals, const nq_ledger *ledger)
{
    size_t first = totals->rank_count;
    for (size_t i = 0; i < ledger->origin_count; i++)
        if (!nq_totals_add(totals, &(nq_rank_total){.origin = ledger->origins[i]}))
            return false;
    nq_excerpt excerpt = nq_ledger_section(ledger);
    for (size_t i = excerpt.first; i < excerpt.end; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        nq_totals_credit(totals, first + filed->origin, &filed->record);
        totals->of_rank[first + filed->origin].busy_s += filed->record.seconds;
    }
    totals->cpu_s += excerpt.cpu_s;
    totals->drawn_units = nq_ledger_units(ledger);
    totals->lacks_draws = nq_ledger_lacks_draws(ledger);
    return add_idle_ranks(totals);
}

bool nq_totals_merge(nq_totals *totals, const nq_totals *more)
{
    totals->cpu_s += more->cpu_s;
    totals->units_added += more->units_done;
    if (more->ranks) {
        totals->ranks = more->ranks;
        totals->threads = more->threads;
        memcpy(totals->cpu, more->cpu, sizeof totals->cpu);
    }
    for (size_t i = 0; i < more->rank_count; i++)
        if (!nq_totals_add(totals, &more->of_rank[i]))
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
    const nq_manifest *m = &totals->manifest;
    return nq_manifest_is_audit(m) ? totals->drawn_units : nq_manifest_own_units(m, nq_manifest_section(m, m->section));
}

bool nq_totals_is_complete(const nq_totals *totals)
{
    return !totals->unread && !totals->lacks_draws && totals->units_done == nq_totals_units(totals);
}

bool nq_totals_make_result(const nq_totals *totals)
{
    return !totals->manifest.section && !nq_manifest_is_audit(&totals->manifest);
}

bool nq_totals_is_finished(const nq_totals *totals, const nq_ledger *ledger)
{
    return nq_totals_is_complete(totals) &&
           (!nq_totals_make_result(totals) || nq_result_gives(&ledger->folders->result, totals->count));
}

bool nq_totals_is_whole(const nq_totals *totals)
{
    return nq_totals_is_complete(totals) && nq_totals_make_result(totals) && !totals->manifest.part.index &&
           !totals->manifest.problem.restricted;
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
    for (uint32_t i = 0; i < ledger->folder_count; i++) {
        const nq_folder *folder = &ledger->folders[i];
        if (nq_folder_units_left(folder) || !folder->result.readable || folder->result.count == folder->total)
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
        for (size_t entry = 0; entry < totals->rank_count; entry++) {
            const nq_rank_total *own = &totals->of_rank[entry];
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
    int ranks = 0;
    for (size_t i = 0; i < totals->rank_count; i++)
        ranks += !i || by_part_and_rank(&totals->of_rank[i - 1].origin, &totals->of_rank[i].origin);
    return totals->ranks ? totals->ranks : ranks;
}

int nq_totals_threads(const nq_totals *totals)
{
    int most = 0;
    for (size_t i = 0; i < totals->rank_count; i++)
        most = NQ_MAX(most, totals->of_rank[i].threads);
    return totals->ranks ? totals->threads : most;
}

/* What an audit's units add up to means nothing. */
static bool gives_counts(const nq_totals *totals)
{
    return !totals->rejected && !nq_manifest_is_audit(&totals->manifest);
}

static json_t *units_json(const nq_totals *totals, uint64_t units)
{
    return totals->unread ? json_null() : json_integer((json_int_t)units);
}

static json_t *ranks_json(const nq_totals *totals)
{
    json_t *ranks = json_array();
    for (size_t i = 0; i < totals->rank_count; i++) {
        const nq_rank_total *s = &totals->of_rank[i];
        json_t *one = json_pack("{si si so so si sI so sf}", "rank", (int)s->origin.rank, "part", (int)s->origin.part,
                                "host", nq_json_text(s->origin.host), "kernel", nq_json_text(s->origin.kernel),
                                "threads", s->threads, "units", (json_int_t)s->units, "count",
                                nq_json_count(s->count, gives_counts(totals)), "busy_seconds", s->busy_s);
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

json_t *nq_slow_hosts_json(const nq_effort *effort)
{
    json_t *names = json_array();
    for (size_t host = 0; effort && host < effort->host_count; host++)
        if (nq_effort_complaint(effort, host).text[0])
            json_array_append_new(names, nq_json_text(effort->hosts[host].name));
    return names;
}

static json_t *utilisation_json(const nq_totals *totals)
{
    return totals->effort && totals->ranks ? json_real(nq_effort_utilisation(totals->effort, totals->seconds))
                                           : json_null();
}

json_t *nq_totals_json(const nq_totals *totals)
{
    const nq_manifest *m = &totals->manifest;
    bool complete = nq_totals_is_complete(totals) && !totals->rejected;
    nq_verdict verdict = nq_totals_verdict(totals);
    return json_pack("{si so sb so so sb ss si ss so so si si si so si si sf sf so so so ss so}", "n",
                     m->problem.board.n, "count", nq_json_count(totals->count, complete && gives_counts(totals)),
                     "complete", complete, "matches_oeis", verdict_json(verdict, NQ_MATCHES_OEIS, NQ_DIFFERS_FROM_OEIS),
                     "agrees_with_claim", verdict_json(verdict, NQ_AGREES_WITH_CLAIM, NQ_DIFFERS_FROM_CLAIM), "unique",
                     m->problem.least_only, "method", nq_method_name(m->problem.method), "depth", m->problem.depth,
                     "kernel", nq_totals_kernels(totals).text, "units", units_json(totals, nq_totals_units(totals)),
                     "units_done", units_json(totals, totals->units_done), "part", (int)m->part.index, "parts",
                     (int)m->part.count, "section", (int)m->section, "sections",
                     units_json(totals, nq_manifest_sections(m)), "ranks", nq_totals_ranks(totals), "threads",
                     nq_totals_threads(totals), "seconds", totals->seconds, "cpu_seconds", totals->cpu_s, "utilisation",
                     utilisation_json(totals), "slow_hosts", nq_slow_hosts_json(totals->effort), "cpu",
                     totals->cpu[0] ? json_string(totals->cpu) : json_null(), "version", nq_version(), "per_rank",
                     ranks_json(totals));
}
