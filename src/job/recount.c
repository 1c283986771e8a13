#include "job/recount.h"

#include <stdlib.h>

#include "job/round.h"
#include "os/clock.h"

typedef struct {
    const nq_job *job;
    double began_s;
    const nq_ledger *ledger;
    nq_tally *tallies; /* for each filed */
    nq_progress progress;
} recounter;

static nq_status begin(void *context, const nq_profile *profiles, int ranks, nq_error *err)
{
    (void)profiles, (void)ranks, (void)err;
    ((recounter *)context)->began_s = nq_now_s();
    return NQ_OK;
}

/* Each chosen record is a range of its own to the schedule, so no new record spans two. */
static nq_status accept(void *context, const nq_record *record, const nq_origin *origin, nq_error *err)
{
    (void)origin, (void)err;
    recounter *r = context;
    nq_range units = record->units;
    nq_tally *tally =
        &r->tallies[nq_last_at_most(r->ledger->records, r->ledger->record_count, sizeof(nq_filed_record), units.begin)];
    tally->units += nq_range_size(units);
    tally->count += record->count;
    return NQ_OK;
}

static nq_status tick(void *context, uint64_t units_left, bool ending, nq_error *err)
{
    (void)ending, (void)err;
    recounter *r = context;
    r->progress.left = units_left;
    r->progress.elapsed_s = nq_now_s() - r->began_s;
    nq_show_progress(r->job, &r->progress);
    return NQ_OK;
}

/* Selection sampling: each record is taken with the chance that leaves exactly `wanted`, and they come in order. */
static bool choose(const nq_ledger *ledger, uint64_t wanted, uint64_t seed, nq_ranges *todo)
{
    for (size_t i = 0; i < ledger->record_count; i++)
        if (nq_random(&seed, ledger->record_count - i) < wanted - todo->count &&
            !nq_ranges_add(todo, ledger->records[i].record.units))
            return false;
    return true;
}

static void compare(const recounter *r, nq_recount *recount, nq_findings *findings)
{
    double all_s = 0, recounted_s = 0;
    for (size_t i = 0; i < r->ledger->record_count; i++) {
        const nq_filed_record *filed = &r->ledger->records[i];
        all_s += filed->record.cpu_s;
        if (r->tallies[i].units != nq_range_size(filed->record.units))
            continue;
        recount->records++;
        recount->units += r->tallies[i].units;
        recounted_s += filed->record.cpu_s;
        if (r->tallies[i].count != filed->record.count)
            nq_error_set(nq_findings_add(findings), 0, "%s: the record says %s, but a recount gives %s",
                         nq_ledger_name_record(r->ledger, filed).message, nq_decimal(filed->record.count).text,
                         nq_decimal(r->tallies[i].count).text);
    }
    recount->work = all_s > 0 ? recounted_s / all_s : recount->records == r->ledger->record_count;
}

nq_status nq_recount_run(const nq_job *job, const nq_ledger *ledger, const nq_plan *plan, nq_recount *recount,
                         nq_findings *findings, nq_error *err)
{
    if (!recount->seed)
        recount->seed = (uint64_t)(nq_unix_time_s() * 1e6) % 1000000000 + 1;
    recounter r = {.job = job, .ledger = ledger, .tallies = calloc(ledger->record_count + 1, sizeof *r.tallies)};
    nq_ranges todo = {0};
    nq_status status = r.tallies && choose(ledger, recount->sample, recount->seed, &todo) ? NQ_OK : nq_fail_memory(err);
    if (status == NQ_OK) {
        nq_round round = nq_round_for(job, plan, &todo);
        round.orders.recount = true;
        round.context = &r;
        round.begin = begin;
        round.accept = accept;
        round.tick = tick;
        r.progress = (nq_progress){{"recount"}, todo.units, todo.units, todo.units, 0};
        double cpu_s;
        status = nq_main_thread_conduct(&round, &cpu_s, err);
        nq_show_progress(job, NULL);
        compare(&r, recount, findings);
    }
    nq_ranges_free(&todo);
    free(r.tallies);
    return status;
}
