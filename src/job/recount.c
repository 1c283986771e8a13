#include "job/recount.h"

#include <stdlib.h>

#include "base/clock.h"
#include "job/recount_cost.h"
#include "job/resume.h"
#include "os/crc.h"
#include "store/loader.h"
#include "store/store.h"
#include "verify/draw.h"
#include "verify/recount_json.h"

typedef struct {
    const nq_job *job;
    const nq_factors *run;
    const nq_recount_request *request;
    nq_store store; /* of the audit. Its directory is NULL if nothing is kept */
    nq_plan plan;
    nq_ledger audit; /* empty if nothing is kept */
    nq_ranges todo;
    nq_comparison comparison;
} recounter;

static bool keeps(const recounter *r)
{
    return r->store.directory && !r->request->dry_run;
}

static bool draws_by_part(const recounter *r)
{
    uint32_t parts = r->store.manifest.parts.count;
    return parts && parts == r->run->ledger->manifest.parts.count;
}

/* Parts that share out one draw may begin at different sites. So their seed comes from the run's records, whose times
 * nobody knew beforehand. */
static uint64_t choose_seed(const recounter *r)
{
    enum { SEEDS = 1000000000 };
    if (!r->store.manifest.parts.count || draws_by_part(r))
        return (uint64_t)(nq_unix_time_s() * 1e6) % SEEDS + 1;
    const nq_ledger *run = r->run->ledger;
    uint32_t crc = 0;
    for (size_t i = 0; i < run->record_count; i++)
        crc = nq_crc(crc, &run->records[i].finished_at_s, sizeof(double));
    return crc % SEEDS + 1;
}

/* Of jobs that begin an audit at once, all take the seed of the first. So they draw the same, and share the work. */
static nq_status settle_seed(recounter *r, nq_error *err)
{
    nq_manifest *manifest = &r->store.manifest, kept;
    if (manifest->audit.seed)
        return NQ_OK;
    manifest->audit.seed = choose_seed(r);
    if (!keeps(r))
        return NQ_OK;
    bool exists;
    NQ_TRY(nq_store_prepare(&r->store, (nq_part){0}, err));
    NQ_TRY(nq_manifest_read(r->store.directory, &exists, &kept, err));
    manifest->audit.seed = exists ? kept.audit.seed : manifest->audit.seed;
    return NQ_OK;
}

/* The sample from all that is counted so far, whatever earlier draws took. */
static bool draw_sample(const recounter *r, nq_ranges *sample)
{
    const nq_manifest *m = &r->store.manifest;
    nq_draw_request request = {m->audit.sample, m->audit.seed, {0, m->parts.count}};
    bool fine = draws_by_part(r) || nq_draw_records(r->run, request, sample);
    while (fine && draws_by_part(r) && (request.part.index = nq_parts_next(&m->parts, request.part.index)))
        fine = nq_draw_records(r->run, request, sample);
    nq_ranges_tidy(sample, false);
    return fine;
}

/* The draw for a folder has those of the sample that begin in its part, and that no earlier draw could have taken. */
static bool fill_draw(const recounter *r, nq_part part, const nq_ranges *sample, const nq_ranges *passed, nq_draw *draw)
{
    const nq_ledger *run = r->run->ledger;
    bool fine = true;
    for (const nq_filed_record *filed = run->records; fine && filed < run->records + run->record_count; filed++)
        if (nq_part_has_unit(part, run->manifest.block_units, filed->units.begin) && nq_ledger_wants(run, filed) &&
            !nq_ranges_hold(passed, filed->units))
            fine = nq_ranges_extend(&draw->eligible, filed->units) &&
                   (!nq_ranges_hold(sample, filed->units) || nq_ranges_add(&draw->drawn, filed->units));
    return fine;
}

/* A result speaks of the earlier draws alone. */
static nq_status keep_draw(const recounter *r, nq_part part, const nq_draw *draw, nq_error *err)
{
    nq_path folder = nq_part_path(r->store.directory, part), renamed;
    NQ_TRY(nq_store_prepare(&r->store, part, err));
    if (draw->drawn.count) {
        NQ_TRY(nq_result_withdraw(r->store.directory, &renamed, err));
        NQ_TRY(nq_result_withdraw(folder.text, &renamed, err));
    }
    return nq_draw_write(folder.text, r->job->name.text, draw, err);
}

static nq_status draw_for(recounter *r, nq_part part, const nq_ranges *sample, const nq_ranges *passed, nq_error *err)
{
    nq_draw draw = {.seed = r->store.manifest.audit.seed};
    bool fine = fill_draw(r, part, sample, passed, &draw);
    for (size_t i = 0; fine && i < draw.drawn.count; i++)
        fine = nq_ranges_add(&r->audit.wanted, draw.drawn.items[i]);
    bool is_first = part.index ? nq_ledger_lacks_draw(&r->audit, part) : nq_ledger_lacks_draws(&r->audit);
    nq_status status = !fine                                           ? nq_fail_memory(err)
                       : keeps(r) && (draw.eligible.count || is_first) ? keep_draw(r, part, &draw, err)
                                                                       : NQ_OK;
    nq_draw_free(&draw);
    return status;
}

/* Adds to what the audit wants: for each chosen part, or else for the top. */
static nq_status draw(recounter *r, nq_error *err)
{
    const nq_parts *parts = &r->store.manifest.parts;
    nq_ranges sample = {0}, passed = {0};
    bool fine = draw_sample(r, &sample);
    for (const nq_draw_file *file = r->audit.draws; file < r->audit.draws + r->audit.draw_count; file++)
        for (size_t i = 0; i < file->draw.eligible.count; i++)
            fine &= nq_ranges_add(&passed, file->draw.eligible.items[i]);
    nq_ranges_tidy(&passed, true);
    nq_status status = fine ? NQ_OK : nq_fail_memory(err);
    nq_part part = {nq_number_list_next(&parts->chosen, 0), parts->count};
    do {
        if (status == NQ_OK)
            status = draw_for(r, part, &sample, &passed, err);
    } while ((part.index = nq_number_list_next(&parts->chosen, part.index)));
    nq_ranges_tidy(&r->audit.wanted, false);
    nq_ranges_free(&sample);
    nq_ranges_free(&passed);
    return status;
}

static nq_status forecast(recounter *r, nq_recount *recount, nq_error *err)
{
    if (!nq_audit_missing(&r->audit, r->run->ledger, &r->todo))
        return nq_fail_memory(err);
    if (!r->todo.units)
        return NQ_OK;
    NQ_TRY(nq_recount_cost(r->job, &r->plan, r->run->ledger, &r->todo, &recount->forecast_s, err));
    if (!r->request->dry_run)
        nq_note(&r->job->listener, "%s: %zu record%s to count again, which will take roughly %s of CPU time",
                nq_manifest_label(&r->store.manifest).text, r->todo.count, nq_plural(r->todo.count),
                nq_duration_text(recount->forecast_s).text);
    return NQ_OK;
}

static nq_status recount_unkept(recounter *r, nq_error *err)
{
    nq_tally *tallies = calloc(r->todo.count + 1, sizeof *tallies);
    if (!tallies)
        return nq_fail_memory(err);
    nq_totals totals = {.manifest = r->store.manifest, .units = r->todo.units};
    nq_status status = nq_round_run(r->job, &r->plan, &r->todo, &(nq_keeping){.tallies = tallies}, &totals, err);
    for (size_t i = 0; i < r->todo.count; i++)
        nq_comparison_add(&r->comparison, r->todo.items[i], tallies[i]);
    nq_totals_free(&totals);
    free(tallies);
    return status;
}

static nq_status recount_kept(recounter *r, nq_error *err)
{
    nq_store *store = &r->store;
    nq_status status = NQ_OK;
    if (keeps(r)) {
        nq_ledger_free(&r->audit);
        status = nq_resume_audit(r->job, &r->plan, store->directory, &store->manifest, r->run->ledger, err);
        if (status != NQ_OK && status != NQ_STOPPED)
            return status;
        NQ_TRY(nq_ledger_load(&r->audit, store->directory, &store->manifest, NULL, err));
    }
    nq_comparison_add_audit(&r->comparison, &r->audit);
    return status;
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
    const nq_parts *parts = &r->store.manifest.parts;
    nq_part part = nq_parts_only(parts);
    nq_error why;
    if (parts->chosen.count && !part.index)
        return;
    nq_status status = nq_ledger_folder(&r->audit, part) ? NQ_OK : nq_store_prepare(&r->store, part, &why);
    if (status != NQ_OK || write_result(r, nq_part_path(r->store.directory, part).text, recount, &why) != NQ_OK)
        nq_warn(&r->job->listener, "%s", why.message);
}

static nq_status recount_planned(recounter *r, nq_recount *recount, nq_error *err)
{
    const nq_manifest *manifest = &r->store.manifest;
    if (r->plan.units != manifest->units)
        return nq_fail(err, NQ_ERR_CHECK, "the recount numbers %s units, but the run has %s",
                       nq_decimal(r->plan.units).text, nq_decimal(manifest->units).text);
    NQ_TRY(settle_seed(r, err));
    recount->manifest = r->audit.manifest = *manifest;
    if (r->store.directory)
        NQ_TRY(nq_ledger_load(&r->audit, r->store.directory, manifest, nq_job_cancel(r->job), err));
    NQ_TRY(draw(r, err));
    nq_status status = forecast(r, recount, err);
    if (status != NQ_OK && status != NQ_STOPPED)
        return status;
    status = r->store.directory || r->request->dry_run ? recount_kept(r, err) : recount_unkept(r, err);
    if (status != NQ_OK && status != NQ_STOPPED)
        return status;
    recount->manifest.audit.seed = common_seed(&r->audit);
    NQ_TRY(nq_recount_sum_up(recount, &r->comparison, err));
    if (status == NQ_OK && keeps(r) && (recount->finished == recount->drawn || r->comparison.differences))
        keep_result(r, recount);
    return status;
}

nq_status nq_recount_run(const nq_job *job, const nq_factors *run, const nq_recount_request *request,
                         nq_recount *recount, nq_findings *findings, nq_error *err)
{
    recounter r = {.job = job, .run = run, .request = request};
    r.store = (nq_store){.directory = request->directory, .listener = &job->listener, .cancel = nq_job_cancel(job)};
    NQ_TRY(nq_audit_identify(job, &run->ledger->manifest, request, &r.store.manifest, err));
    recount->manifest = r.store.manifest;
    NQ_TRY(nq_plan_create(&r.plan, &r.store.manifest.problem, nq_job_cancel(job), err));
    nq_status status =
        nq_comparison_create(&r.comparison, run, findings) ? recount_planned(&r, recount, err) : nq_fail_memory(err);
    nq_comparison_free(&r.comparison);
    nq_ledger_free(&r.audit);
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
