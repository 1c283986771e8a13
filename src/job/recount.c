#include "job/recount.h"

#include <stdlib.h>

#include "core/plan.h"
#include "job/recount_cost.h"
#include "job/recount_draw.h"
#include "job/run.h"
#include "os/helper.h"
#include "store/loader.h"
#include "verify/recount_json.h"

/* The functions that take this as a void pointer to nq_blocking are the steps that can block (os/helper.h). */
typedef struct {
    const nq_recount_request *request;
    nq_recount *recount;
    nq_drawing drawing;

    nq_plan plan;
    nq_ledger audit;   /* without a directory, it has only the units that are wanted */
    nq_ranges todo;    /* those that are still to be counted again */
    nq_tally *tallies; /* without a directory: what each range of `todo` has come to */
    bool was_stopped;
    nq_comparison comparison;
} recounter;

/* Settles the audit's manifest, numbers its units and draws its records. */
static nq_status plan_and_draw(void *context, nq_error *err)
{
    recounter *r = context;
    const nq_job *job = r->drawing.job;
    const nq_ledger *run = r->drawing.run->ledger;
    nq_manifest *manifest = &r->drawing.store.manifest;
    NQ_TRY(nq_audit_identify(job, &run->manifest, r->request, manifest, err));
    r->recount->manifest = *manifest;
    NQ_TRY(nq_plan_create(&r->plan, &manifest->problem, nq_job_cancel(job), err));
    if (r->plan.units != manifest->units)
        return nq_fail(err, NQ_ERR_CHECK, "the recount numbers %s units, but the run has %s",
                       nq_decimal(r->plan.units).text, nq_decimal(manifest->units).text);
    nq_status status = nq_recount_draw(&r->drawing, &r->audit, err);
    r->recount->manifest = *manifest; /* with its seed */
    NQ_TRY(status);
    return nq_audit_missing(&r->audit, run, &r->todo) ? NQ_OK : nq_fail_memory(err);
}

static nq_status forecast(void *context, nq_error *err)
{
    recounter *r = context;
    const nq_job *job = r->drawing.job;
    if (!r->todo.units)
        return NQ_OK;
    nq_status status = nq_recount_cost(job, &r->plan, r->drawing.run->ledger, &r->todo, &r->recount->forecast_s, err);
    if (status == NQ_OK && !r->request->dry_run)
        nq_note(&job->listener, "%s: %zu record%s to count again, which will take roughly %s of CPU time",
                nq_manifest_label(&r->recount->manifest).text, r->todo.count, nq_plural(r->todo.count),
                nq_duration_text(r->recount->forecast_s).text);
    return status == NQ_STOPPED ? NQ_OK : status; /* what was recounted earlier is still to be compared */
}

static bool choose_drawn_units(void *context, nq_ledger *audit)
{
    const recounter *r = context;
    return nq_audit_widen(audit, r->drawing.run->ledger);
}

static bool choose_todo(void *context, nq_ledger *empty)
{
    const recounter *r = context;
    nq_ranges_free(&empty->wanted);
    return nq_audit_missing(&r->audit, r->drawing.run->ledger, &empty->wanted);
}

static void add_to_tally(void *context, const nq_record *record)
{
    const recounter *r = context;
    nq_tally *tally = &r->tallies[nq_ranges_find(&r->todo, record->units.begin)]; /* no record spans two ranges */
    tally->units += nq_range_size(record->units);
    tally->count += record->count;
}

static nq_status count_again(recounter *r, nq_error *err)
{
    nq_assignment assignment = {
        .plan = &r->plan, .by_other_code = true, .directory = r->request->directory, .context = r};
    if (assignment.directory) {
        assignment.choose_units = choose_drawn_units;
        nq_ledger_free(&r->audit);
    } else {
        assignment.choose_units = choose_todo;
        assignment.on_record = add_to_tally;
        if (!(r->tallies = calloc(r->todo.count + 1, sizeof *r->tallies)))
            return nq_fail_memory(err);
    }
    nq_totals totals = {.manifest = r->drawing.store.manifest};
    nq_status status = nq_job_run(r->drawing.job, &assignment, &totals, err);
    nq_totals_free(&totals);
    r->was_stopped = status == NQ_STOPPED;
    return r->was_stopped ? NQ_OK : status;
}

/* The seed of all the audit's draws, or 0 if sites have chosen different ones. */
static uint64_t common_seed(const nq_ledger *audit)
{
    for (size_t i = 1; i < audit->draw_count; i++)
        if (audit->draws[i].draw.seed != audit->draws->draw.seed)
            return 0;
    return audit->draw_count ? audit->draws->draw.seed : audit->manifest.audit.seed;
}

static nq_status write_result(const recounter *r, const char *folder, const nq_recount *recount, nq_error *err)
{
    nq_result earlier;
    nq_path renamed;
    NQ_TRY(nq_result_read(folder, &earlier, err));
    if (!r->comparison.differences && earlier.is_json && earlier.recounted_units == recount->coverage.units)
        return NQ_OK;
    NQ_TRY(nq_result_withdraw(folder, &renamed, err));
    return r->comparison.differences
               ? NQ_OK
               : nq_audit_result_write(folder, &recount->manifest, recount->drawn, &recount->coverage, err);
}

/* The result only repeats what the records show, so an audit on read-only storage does without it. So does a job on
 * several parts. */
static void keep_result(const recounter *r, const nq_recount *recount)
{
    const nq_parts *parts = &r->drawing.store.manifest.parts;
    nq_part part = nq_parts_only(parts);
    nq_error why;
    if (parts->chosen.count && !part.index)
        return;
    nq_status status = nq_ledger_folder(&r->audit, part) ? NQ_OK : nq_store_prepare(&r->drawing.store, part, &why);
    if (status != NQ_OK || write_result(r, nq_part_path(r->drawing.store.directory, part).text, recount, &why) != NQ_OK)
        nq_warn(r->drawing.store.listener, "%s", why.message);
}

/* Holds all that has been counted again, by this job or earlier ones, against the run. */
static nq_status compare(void *context, nq_error *err)
{
    recounter *r = context;
    nq_recount *recount = r->recount;
    const nq_store *store = &r->drawing.store;
    if (r->drawing.writes)
        NQ_TRY(nq_ledger_load(&r->audit, store->directory, &store->manifest, NULL, err));
    for (size_t i = 0; r->tallies && i < r->todo.count; i++)
        nq_comparison_add(&r->comparison, r->todo.items[i], r->tallies[i]);
    if (!r->tallies)
        nq_comparison_add_audit(&r->comparison, &r->audit);
    recount->manifest.audit.seed = common_seed(&r->audit);
    NQ_TRY(nq_recount_sum_up(recount, &r->comparison, err));
    if (!r->was_stopped && r->drawing.writes && (recount->finished == recount->drawn || r->comparison.differences))
        keep_result(r, recount);
    return NQ_OK;
}

/* A recount, from the request to the verdict. */
static nq_status recount_and_compare(recounter *r, nq_error *err)
{
    NQ_TRY(nq_blocking(plan_and_draw, r, err));
    NQ_TRY(nq_blocking(forecast, r, err));
    if (!r->request->dry_run)
        NQ_TRY(count_again(r, err));
    NQ_TRY(nq_blocking(compare, r, err));
    return r->was_stopped ? NQ_STOPPED : NQ_OK;
}

nq_status nq_recount_run(const nq_job *job, const nq_factors *run, const nq_recount_request *request,
                         nq_recount *recount, nq_findings *findings, nq_error *err)
{
    recounter r = {.request = request, .recount = recount};
    r.drawing = (nq_drawing){.job = job, .run = run, .writes = request->directory && !request->dry_run};
    r.drawing.store =
        (nq_store){.directory = request->directory, .listener = &job->listener, .cancel = nq_job_cancel(job)};
    nq_status status =
        nq_comparison_create(&r.comparison, run, findings) ? recount_and_compare(&r, err) : nq_fail_memory(err);
    nq_comparison_free(&r.comparison);
    nq_ledger_free(&r.audit);
    nq_ranges_free(&r.todo);
    nq_plan_free(&r.plan);
    free(r.tallies);
    return status;
}

nq_status nq_recount_sum_up(nq_recount *recount, const nq_comparison *comparison, nq_error *err)
{
    recount->drawn = comparison->drawn;
    recount->finished = comparison->finished;
    return nq_comparison_coverage(comparison, &recount->coverage, err);
}
