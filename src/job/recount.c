#include "job/recount.h"

#include <stdlib.h>

#include "job/recount_cost.h"
#include "job/resume.h"
#include "os/clock.h"
#include "os/crc.h"
#include "run/store/draw.h"
#include "run/store/loader.h"
#include "run/store/repair.h"

/* One part of the recount, or the whole of an undivided one. */
typedef struct {
    nq_draw draw;
    bool due; /* there is something to count or to mend */
} recount_part;

typedef struct {
    const nq_job *job;
    const nq_traits *run;
    const char *directory;
    nq_manifest manifest;
    nq_plan plan;
    uint32_t first_part, part_count; /* that this job works on */
    recount_part *parts;
    nq_ranges todo; /* of all those, one part after the other */
    nq_comparison comparison;
} recounter;

static nq_manifest manifest_of(const recounter *r, uint32_t nth)
{
    nq_manifest manifest = r->manifest;
    manifest.part.index = r->first_part + nth;
    return manifest;
}

static bool draws_by_part(const recounter *r)
{
    return r->manifest.part.count == r->run->ledger->manifest.part.count;
}

/* Parts that share out one draw may begin at once, or at different sites. So their seed comes from the run's records,
 * whose times nobody knew beforehand. */
static uint64_t choose_seed(const recounter *r)
{
    enum { SEEDS = 1000000000 };
    if (!r->manifest.part.count || draws_by_part(r))
        return (uint64_t)(nq_unix_time_s() * 1e6) % SEEDS + 1;
    const nq_ledger *run = r->run->ledger;
    uint32_t crc = 0;
    for (size_t i = 0; i < run->record_count; i++)
        crc = nq_crc(crc, &run->records[i].record.finished_at_s, sizeof(double));
    return crc % SEEDS + 1;
}

/* Takes a part's draw, and what is left of it, from the audit if that has one. */
static nq_status take_kept_draw(recounter *r, uint32_t nth, nq_error *err)
{
    nq_manifest manifest = manifest_of(r, nth);
    nq_ledger audit;
    nq_status status = nq_ledger_load(&audit, r->directory, &manifest, nq_job_cancel(r->job), err);
    if (status == NQ_OK)
        status = nq_audit_fits(&audit, r->run, err);
    if (status == NQ_OK && !nq_ledger_missing(&audit, &r->todo))
        status = nq_fail_memory(err);
    if (status == NQ_OK) {
        r->parts[nth].draw.exists = audit.folders->draw.exists;
        r->parts[nth].due = nq_folder_units_left(audit.folders) || nq_repair_is_due(&audit);
    }
    nq_ledger_free(&audit);
    return status;
}

/* Draws from one part's records or from all, and gives each record to its part unless that has a draw already. */
static bool draw_from(recounter *r, nq_part part)
{
    const nq_manifest *m = &r->manifest;
    nq_ranges drawn = {0};
    bool fine = nq_draw_records(
        r->run, (nq_draw_request){m->audit.sample, m->audit.seed, part, nq_manifest_section(m, m->section)}, &drawn);
    for (size_t i = 0; fine && i < drawn.count; i++) {
        uint32_t nth = nq_part_index(m->part.count, m->block_units, drawn.items[i].begin) - r->first_part;
        if (nth < r->part_count && !r->parts[nth].draw.exists)
            fine = nq_ranges_add(&r->parts[nth].draw.ranges, drawn.items[i]) && nq_ranges_add(&r->todo, drawn.items[i]);
    }
    nq_ranges_free(&drawn);
    return fine;
}

static nq_status draw(recounter *r, nq_error *err)
{
    bool by_part = draws_by_part(r), lacking = false;
    for (uint32_t nth = 0; nth < r->part_count; nth++) {
        recount_part *part = &r->parts[nth];
        if (r->directory)
            NQ_TRY(take_kept_draw(r, nth, err));
        if (part->draw.exists)
            continue;
        part->draw.seed = r->manifest.audit.seed;
        lacking = part->due = true;
        if (by_part && !draw_from(r, manifest_of(r, nth).part))
            return nq_fail_memory(err);
    }
    return by_part || !lacking || draw_from(r, (nq_part){0}) ? NQ_OK : nq_fail_memory(err);
}

static nq_status forecast(const recounter *r, const nq_recount_request *request, nq_recount *recount, nq_error *err)
{
    if (!r->todo.units)
        return NQ_OK;
    NQ_TRY(nq_recount_cost(r->job, &r->plan, r->run->ledger, &r->todo, &recount->forecast_s, err));
    if (!request->dry_run && recount->forecast_s >= request->unsaid_below_s)
        nq_note(&r->job->listener, "%s: %zu record%s to count again, which will take roughly %s of CPU time",
                nq_manifest_label(&r->manifest).text, r->todo.count, nq_plural(r->todo.count),
                nq_duration_text(recount->forecast_s).text);
    return NQ_OK;
}

/* Without a directory, a job has only one part. */
static nq_status recount_unkept(recounter *r, bool dry_run, nq_error *err)
{
    nq_tally *tallies = calloc(r->todo.count + 1, sizeof *tallies);
    if (!tallies)
        return nq_fail_memory(err);
    nq_totals totals = {.manifest = r->manifest, .drawn_units = r->todo.units};
    nq_status status =
        dry_run ? NQ_OK : nq_round_run(r->job, &r->plan, &r->todo, (nq_keeping){.tallies = tallies}, &totals, err);
    for (size_t i = 0; i < r->todo.count; i++)
        nq_comparison_add(&r->comparison, r->todo.items[i], tallies[i]);
    nq_totals_free(&totals);
    free(tallies);
    return status;
}

/* The seed of all the audit's draws, or 0 if sites have chosen different ones. */
static uint64_t common_seed(const nq_ledger *audit)
{
    uint64_t seed = 0;
    for (const nq_folder *folder = audit->folders; folder < audit->folders + audit->folder_count; folder++) {
        if (folder->draw.exists && seed && seed != folder->draw.seed)
            return 0;
        seed = folder->draw.exists ? folder->draw.seed : seed;
    }
    return seed ? seed : audit->manifest.audit.seed;
}

static nq_status compare_kept(recounter *r, nq_error *err)
{
    nq_ledger audit;
    nq_status status = nq_ledger_load(&audit, r->directory, &r->manifest, NULL, err);
    if (status == NQ_OK)
        status = nq_audit_fits(&audit, r->run, err);
    if (status == NQ_OK) {
        nq_comparison_add_audit(&r->comparison, &audit);
        r->manifest.audit.seed = common_seed(&audit);
    }
    nq_ledger_free(&audit);
    return status;
}

static nq_status recount_kept(recounter *r, bool dry_run, nq_error *err)
{
    nq_status status = NQ_OK;
    for (uint32_t nth = 0; !dry_run && status == NQ_OK && nth < r->part_count; nth++)
        if (r->parts[nth].due) {
            nq_manifest manifest = manifest_of(r, nth);
            const nq_draw *fresh = r->parts[nth].draw.exists ? NULL : &r->parts[nth].draw;
            status = nq_resume_audit(r->job, &r->plan, r->directory, &manifest, fresh, err);
        }
    if (status != NQ_OK && status != NQ_STOPPED)
        return status;
    NQ_TRY(compare_kept(r, err));
    for (uint32_t nth = 0; dry_run && nth < r->part_count; nth++)
        r->comparison.drawn += r->parts[nth].draw.ranges.count;
    return status;
}

/* The result only repeats what the records show, so an audit on read-only storage does without it. */
static void keep_result(const recounter *r, const nq_recount *recount)
{
    nq_path folder = nq_part_path(r->directory, r->manifest.part);
    nq_error why;
    nq_status status = r->comparison.differences ? nq_result_withdraw(folder.text, &why)
                                                 : nq_result_add(folder.text, nq_recount_json(recount), &why);
    if (status != NQ_OK)
        nq_warn(&r->job->listener, "%s", why.message);
}

static nq_status recount_planned(recounter *r, const nq_recount_request *request, nq_recount *recount, nq_error *err)
{
    if (r->plan.units != r->manifest.units)
        return nq_fail(err, NQ_ERR_CHECK, "the recount numbers %s units, but the run has %s",
                       nq_decimal(r->plan.units).text, nq_decimal(r->manifest.units).text);
    NQ_TRY(draw(r, err));
    nq_status status = forecast(r, request, recount, err);
    if (status != NQ_OK && status != NQ_STOPPED)
        return status;
    status = (r->directory ? recount_kept : recount_unkept)(r, request->dry_run, err);
    if (status != NQ_OK && status != NQ_STOPPED)
        return status;
    recount->manifest = r->manifest;
    NQ_TRY(nq_recount_sum_up(recount, &r->comparison, err));
    if (status == NQ_OK && r->directory && !request->dry_run)
        keep_result(r, recount);
    return status;
}

nq_status nq_recount_run(const nq_job *job, const nq_traits *run, const nq_recount_request *request,
                         nq_recount *recount, nq_findings *findings, nq_error *err)
{
    recounter r = {.job = job, .run = run, .directory = request->directory};
    NQ_TRY(nq_audit_identify(job, &run->ledger->manifest, request, &r.manifest, err));
    if (!r.manifest.audit.seed)
        r.manifest.audit.seed = choose_seed(&r);
    recount->manifest = r.manifest;
    bool all_parts = nq_part_is_top(r.manifest.part);
    r.first_part = all_parts ? 1 : r.manifest.part.index;
    r.part_count = all_parts ? r.manifest.part.count : 1;
    NQ_TRY(nq_plan_create(&r.plan, &r.manifest.problem, nq_job_cancel(job), err));
    r.parts = calloc(r.part_count, sizeof *r.parts);
    nq_status status = r.parts && nq_comparison_create(&r.comparison, run, findings)
                           ? recount_planned(&r, request, recount, err)
                           : nq_fail_memory(err);
    for (uint32_t nth = 0; r.parts && nth < r.part_count; nth++)
        nq_ranges_free(&r.parts[nth].draw.ranges);
    free(r.parts);
    nq_comparison_free(&r.comparison);
    nq_ranges_free(&r.todo);
    nq_plan_free(&r.plan);
    return status;
}

nq_status nq_recount_sum_up(nq_recount *recount, const nq_comparison *comparison, nq_error *err)
{
    recount->drawn = comparison->drawn;
    recount->finished = comparison->finished;
    return nq_comparison_coverage(comparison, &recount->coverage, err);
}

json_t *nq_recount_json(const nq_recount *recount)
{
    const nq_manifest *m = &recount->manifest;
    json_t *more =
        json_pack("{sI sb so}", "drawn_records", (json_int_t)recount->drawn, "independent", m->problem.independent,
                  "seed", m->audit.seed ? json_integer((json_int_t)m->audit.seed) : json_null());
    return nq_json_join(nq_coverage_json(&recount->coverage), more);
}
