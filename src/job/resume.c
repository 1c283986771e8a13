#include "job/resume.h"

#include <math.h>
#include <stdlib.h>

#include "job/provenance.h"
#include "os/clock.h"
#include "run/store/repair.h"
#include "run/store/store.h"
#include "run/work/forecast.h"

typedef struct {
    const nq_job *job;
    const nq_plan *plan;
    nq_store store;
    nq_totals *totals; /* of all that the job works on */
    double began_s;
} resumer;

/* Refuses if the solutions of the units that are not done clearly do not fit on the disk. */
static nq_status check_space(const resumer *r, nq_error *err)
{
    const nq_manifest *manifest = &r->totals->manifest;
    uint64_t units = nq_totals_units(r->totals) - r->totals->units_done;
    if (!manifest->shards || !units)
        return NQ_OK;
    double solutions = nq_forecast_solutions(&manifest->problem) * (double)units / (double)manifest->units;
    double bytes = solutions * nq_shard_solution_bytes(manifest->shards, manifest->problem.board.n),
           room = nq_free_bytes(r->store.directory);
    /* The estimate is rough, and rougher still for zstd. */
    if (room >= 0 && bytes * (manifest->shards == NQ_SHARDS_ZSTD ? 0.6 : 0.8) > room)
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "about %s solutions would take %s as %s, but the disk of %s has only %s free",
                       nq_quantity_text(solutions).text, nq_bytes_text(bytes).text,
                       nq_shard_format_name(manifest->shards), r->store.directory, nq_bytes_text(room).text);
    nq_note(&r->job->listener, "will write about %s solutions, %s as %s", nq_quantity_text(round(solutions)).text,
            nq_bytes_text(bytes).text, nq_shard_format_name(manifest->shards));
    return NQ_OK;
}

static nq_status publish(resumer *r, nq_totals *totals, nq_error *err)
{
    totals->seconds = nq_now_s() - r->began_s;
    nq_totals_tidy(totals);
    return nq_totals_make_result(totals) ? nq_store_publish(&r->store, totals, err) : NQ_OK;
}

/* The job's stay in one folder: that of the run or part which it was given, or one of the parts of a divided run. */
typedef struct {
    nq_totals *totals; /* they hold the folder's ledger */
    bool changes;      /* the job has something to do here, so it keeps a log */
    nq_job_log *log;
    nq_work work;
} stay;

static nq_path folder_of(const resumer *r, const stay *s)
{
    return nq_part_path(r->store.directory, s->totals->manifest.part);
}

static stay begin_stay(const resumer *r, nq_totals *totals, bool changes)
{
    stay s = {.totals = totals, .changes = changes && !r->store.read_only};
    s.log = s.changes ? nq_provenance_begin(r->job, folder_of(r, &s).text) : NULL;
    return s;
}

static nq_status end_stay(const resumer *r, const stay *s, nq_status status, const nq_error *err)
{
    static const nq_error rejection = {"the total fails a check"}; /* the real message names that total */
    if (s->changes)
        nq_provenance_end(r->job, s->log, s->work, status, s->totals->rejected ? &rejection : err);
    return status;
}

/* Adds what a round counts to the folder's totals and, if those are a part's, to the whole. */
static nq_status count_missing(resumer *r, stay *s, const nq_ranges *missing, nq_error *err)
{
    nq_totals *totals = s->totals;
    if (totals->units_done)
        nq_note(&r->job->listener, "%s: resuming at %.1f%%", nq_manifest_label(&totals->manifest).text,
                nq_percent(totals->units_done, nq_totals_units(totals)));
    nq_path folder = folder_of(r, s);
    nq_totals added = {.manifest = totals->manifest, .drawn_units = totals->drawn_units, .effort = totals->effort};
    nq_status status =
        nq_round_run(r->job, r->plan, missing, (nq_keeping){.folder = folder.text, .log = s->log}, &added, err);
    s->work = (nq_work){added.units_done, added.cpu_s};
    if (!nq_totals_merge(totals, &added) || (totals != r->totals && !nq_totals_merge(r->totals, &added)))
        status = nq_fail_memory(err);
    nq_totals_free(&added);
    return status;
}

/* Finishes an undivided run or one part. It frees the ledger, which can be large, before the counting needs the
 * memory. */
static nq_status finish_folder(resumer *r, stay *s, nq_ledger *ledger, nq_error *err)
{
    nq_ranges missing = {0};
    nq_status status = nq_ledger_missing(ledger, &missing) ? NQ_OK : nq_fail_memory(err);
    bool lacks_files = !ledger->folders->has_counts && !r->store.read_only; /* even a run without units gets them */
    nq_ledger_free(ledger);
    if (status == NQ_OK && (missing.units || lacks_files))
        status = count_missing(r, s, &missing, err);
    nq_ranges_free(&missing);
    return status == NQ_OK ? publish(r, s->totals, err) : status;
}

static nq_status finish_part(resumer *r, nq_part part, nq_error *err)
{
    nq_ledger ledger;
    nq_totals totals = {.manifest = r->totals->manifest, .effort = r->totals->effort};
    totals.manifest.part = part;
    nq_status status = nq_store_enter_part(&r->store, part, &ledger, err);
    if (status == NQ_OK && !nq_totals_add_ledger(&totals, &ledger))
        status = nq_fail_memory(err);
    if (status == NQ_OK) {
        stay s = begin_stay(r, &totals, !nq_totals_is_finished(&totals, &ledger));
        status = end_stay(r, &s, finish_folder(r, &s, &ledger, err), err);
    }
    nq_ledger_free(&ledger);
    nq_totals_free(&totals);
    return status;
}

/* Each part is finished in its own folder, so it stays something that can be copied or resumed by itself. */
static nq_status finish_parts(resumer *r, nq_ledger *ledger, nq_error *err)
{
    const nq_manifest *manifest = &r->totals->manifest;
    bool *finished = calloc(manifest->part.count + 1, sizeof *finished);
    if (!finished)
        return nq_fail_memory(err);
    for (const nq_folder *folder = ledger->folders + 1; folder < ledger->folders + ledger->folder_count; folder++)
        finished[folder->part.index] = !nq_folder_units_left(folder) && nq_result_gives(&folder->result, folder->total);
    nq_ledger_free(ledger);
    nq_status status = NQ_OK;
    nq_range section = nq_manifest_section(manifest, manifest->section);
    nq_manifest own = *manifest;
    for (own.part.index = 1; status == NQ_OK && own.part.index <= own.part.count; own.part.index++)
        if (!finished[own.part.index] && nq_manifest_own_units(&own, section))
            status = nq_cancelled(nq_job_cancel(r->job)) ? NQ_STOPPED : finish_part(r, own.part, err);
    free(finished);
    return status == NQ_OK ? publish(r, r->totals, err) : status;
}

/* For totals that have failed a check, as `err` says. */
static nq_status reject(resumer *r, const nq_ledger *ledger, nq_error *err)
{
    if (nq_totals_check(r->totals, NULL) == NQ_OK)
        return NQ_ERR_CHECK;
    stay s = begin_stay(r, r->totals, nq_totals_is_finished(r->totals, ledger));
    nq_status status = nq_store_disown(&r->store, r->totals, err);
    return end_stay(r, &s, status == NQ_OK ? NQ_ERR_CHECK : status, err);
}

/* Nothing in the directory changes until every reason to refuse it has been ruled out. */
static nq_status resume(resumer *r, bool fresh, nq_ledger *ledger, nq_error *err)
{
    if (fresh) /* before run.json binds the directory to a format that does not fit */
        NQ_TRY(check_space(r, err));
    NQ_TRY(nq_store_open(&r->store, ledger, err));
    if (!nq_totals_add_ledger(r->totals, ledger))
        return nq_fail_memory(err);
    r->totals->unread = false;
    if (nq_totals_check_ledger(r->totals, ledger, err) != NQ_OK)
        return reject(r, ledger, err);
    if (!fresh && !r->store.read_only)
        NQ_TRY(check_space(r, err));
    NQ_TRY(nq_store_repair(&r->store, ledger, err));
    stay s = begin_stay(r, r->totals, !nq_totals_is_finished(r->totals, ledger) || nq_repair_is_due(ledger));
    nq_status status =
        nq_part_is_top(r->totals->manifest.part) ? finish_parts(r, ledger, err) : finish_folder(r, &s, ledger, err);
    return end_stay(r, &s, status, err);
}

/* The resumer lacks only its store. */
static nq_status resume_in(resumer r, const char *directory, const nq_draw *draw, bool fresh, nq_error *err)
{
    r.began_s = nq_now_s();
    r.store = (nq_store){.directory = directory,
                         .manifest = r.totals->manifest,
                         .draw = draw,
                         .listener = &r.job->listener,
                         .cancel = nq_job_cancel(r.job)};
    nq_ledger ledger = {0};
    nq_status status = resume(&r, fresh, &ledger, err);
    nq_ledger_free(&ledger);
    nq_store_close(&r.store);
    nq_totals_tidy(r.totals);
    return status;
}

nq_status nq_resume(const nq_job *job, const nq_plan *plan, const char *directory, bool fresh, nq_totals *totals,
                    nq_error *err)
{
    nq_status status = resume_in((resumer){.job = job, .plan = plan, .totals = totals}, directory, NULL, fresh, err);
    if (totals->rejected && status == NQ_ERR_CHECK && err) {
        nq_error cause = *err;
        nq_error_set(err, 0, "%s; 'verify %s --sample all' finds a wrong record", cause.message, directory);
    }
    return status;
}

nq_status nq_resume_audit(const nq_job *job, const nq_plan *plan, const char *directory, const nq_manifest *manifest,
                          const nq_draw *draw, nq_error *err)
{
    nq_totals totals = {.manifest = *manifest};
    nq_status status = resume_in((resumer){.job = job, .plan = plan, .totals = &totals}, directory, draw, false, err);
    nq_totals_free(&totals);
    return status;
}
