#include "job/resume.h"

#include <math.h>

#include "base/clock.h"
#include "job/forecast.h"
#include "job/provenance.h"
#include "mpi/world.h"
#include "store/store.h"
#include "verify/comparison.h"

typedef struct {
    const nq_job *job;
    const nq_plan *plan;      /* NULL for a job that counts nothing */
    const nq_ledger *audited; /* the run, if the directory is its audit */
    nq_store store;
    nq_totals *totals; /* of all that the job works on */
    double began_s;
} resumer;

/* The job's stay in one folder: the top, or that of a part. */
typedef struct {
    nq_totals *totals; /* of the units that it has to count there */
    nq_path folder;
    nq_keeping keeping;
    bool has_log;
    nq_work work;
} stay;

/* Refuses if the solutions of the units that are not done clearly do not fit on the disk. */
static nq_status check_space(const resumer *r, nq_error *err)
{
    const nq_manifest *manifest = &r->totals->manifest;
    uint64_t units = r->totals->units - r->totals->units_done;
    if (!manifest->shards || !units || !r->plan || r->store.read_only)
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

/* Makes the totals those of a ledger that has just been read, and checks them. */
static nq_status add_up(const resumer *r, nq_totals *totals, nq_ledger *ledger, nq_error *err)
{
    if ((r->audited && !nq_audit_widen(ledger, r->audited)) || !nq_totals_read(totals, ledger))
        return nq_fail_memory(err);
    if (nq_totals_check_ledger(totals, ledger, err) == NQ_OK)
        return NQ_OK;
    r->totals->rejected = true;
    if (nq_totals_check(totals, NULL) != NQ_OK)
        NQ_TRY(nq_store_disown(&r->store, totals, err));
    return NQ_ERR_CHECK;
}

static nq_status read_afresh(resumer *r, nq_totals *totals, nq_ledger *ledger, nq_error *err)
{
    NQ_TRY(nq_store_read(&r->store, &totals->manifest, ledger, err));
    return add_up(r, totals, ledger, err);
}

static void begin_log(const resumer *r, stay *s)
{
    if (!s->has_log && r->plan)
        s->keeping.log = nq_provenance_begin(r->job, s->folder.text);
    s->has_log = r->plan;
}

static nq_status open_files(const resumer *r, stay *s, nq_error *err)
{
    const nq_job *job = r->job;
    nq_shard_format shards = s->totals->manifest.shards;
    NQ_TRY(nq_store_prepare(&r->store, nq_parts_only(&s->totals->manifest.parts), err));
    if (shards)
        NQ_TRY(nq_marker_place(&s->keeping.marker, s->folder.text, job->name, shards, err));
    NQ_TRY(nq_recorder_open(&s->keeping.recorder,
                            (nq_recording){s->folder.text, job->name.text, nq_world_size(), shards,
                                           NQ_DISK_PATIENCE * job->silence_s, job->stop},
                            err));
    begin_log(r, s);
    return NQ_OK;
}

/* Takes the status so far, and gives the one after. */
static nq_status close_files(stay *s, nq_status status, nq_error *err)
{
    bool failed = status != NQ_OK && status != NQ_STOPPED;
    nq_status closed = nq_recorder_close(s->keeping.recorder, failed ? NULL : err);
    /* After a failure the disk may be what does not answer, so the marker is left for the next job to remove. */
    if (!failed && closed == NQ_OK)
        nq_marker_remove(&s->keeping.marker);
    return failed || closed == NQ_OK ? status : closed;
}

/* Counts what the ledger lacks, and adds that to the stay's totals and, if those are a part's, to the job's. It frees
 * the ledger, which can be large, before the counting needs the memory. */
static nq_status count_round(resumer *r, stay *s, nq_ledger *ledger, nq_error *err)
{
    nq_totals *totals = s->totals;
    nq_ranges missing = {0};
    nq_status status = nq_ledger_missing(ledger, &missing) ? NQ_OK : nq_fail_memory(err);
    s->keeping.other_jobs = totals->manifest.shards ? NULL : nq_other_jobs_follow(ledger, r->job->name.text);
    nq_ledger_free(ledger);
    nq_totals added = {.manifest = totals->manifest, .units = totals->units, .effort = totals->effort};
    if (status == NQ_OK)
        status = nq_round_run(r->job, r->plan, &missing, &s->keeping, &added, err);
    nq_other_jobs_leave(s->keeping.other_jobs);
    s->work = (nq_work){s->work.units + added.units_done, s->work.cpu_s + added.cpu_s};
    if (!nq_totals_add_round(totals, &added) || (totals != r->totals && !nq_totals_add_round(r->totals, &added)))
        status = nq_fail_memory(err);
    nq_totals_free(&added);
    nq_ranges_free(&missing);
    return status;
}

/* Where other jobs have counted some of a round's units, the total has to come from their files. Their records and this
 * job's may overlap in ways that leave small gaps (overlaps.h), which take another round. */
static nq_status count_folder(resumer *r, stay *s, nq_ledger *ledger, nq_error *err)
{
    nq_totals *totals = s->totals;
    if (totals->units_done)
        nq_note(&r->job->listener, "%s: resuming at %.1f%%", nq_manifest_label(&totals->manifest).text,
                nq_percent(totals->units_done, totals->units));
    NQ_TRY(open_files(r, s, err));
    do {
        NQ_TRY(count_round(r, s, ledger, err));
        r->totals->was_helped |= !nq_totals_is_complete(totals);
        if (nq_totals_is_complete(totals) && !totals->crossed)
            return NQ_OK;
        NQ_TRY(nq_recorder_flush(s->keeping.recorder, err));
        NQ_TRY(read_afresh(r, totals, ledger, err));
    } while (totals->units_done < totals->units);
    return NQ_OK;
}

static nq_status finish(resumer *r, nq_totals *totals, nq_ledger *ledger, nq_error *err);

static nq_status finish_part(resumer *r, nq_part part, nq_ledger *ledger, nq_error *err)
{
    nq_totals totals = {.manifest = r->totals->manifest, .effort = r->totals->effort};
    totals.manifest.parts = nq_parts_of(part);
    nq_status status = read_afresh(r, &totals, ledger, err);
    if (status == NQ_OK)
        status = finish(r, &totals, ledger, err);
    nq_totals_free(&totals);
    return status;
}

/* Whether there is something to count in a part, or a result to write. */
static bool is_due(const nq_ledger *ledger, nq_part part)
{
    const nq_folder *folder = nq_ledger_folder(ledger, part);
    nq_sum sum = nq_ledger_part_sum(ledger, part);
    return sum.units_done < sum.units || (sum.units && !(folder && nq_result_gives(&folder->result, sum.count)));
}

/* Each part is finished in its own folder, so that it can be copied by itself. */
static nq_status count_parts(resumer *r, nq_ledger *ledger, nq_error *err)
{
    const nq_parts *parts = &r->totals->manifest.parts;
    nq_ranges due = {0};
    nq_status status = NQ_OK;
    for (nq_part part = {0, parts->count}; status == NQ_OK && (part.index = nq_parts_next(parts, part.index));)
        if (is_due(ledger, part) && !nq_ranges_add(&due, (nq_range){part.index, part.index + 1}))
            status = nq_fail_memory(err);
    for (size_t i = 0; status == NQ_OK && i < due.count; i++)
        status = nq_cancelled(nq_job_cancel(r->job))
                     ? NQ_STOPPED
                     : finish_part(r, (nq_part){(uint32_t)due.items[i].begin, parts->count}, ledger, err);
    nq_ranges_free(&due);
    return status == NQ_OK ? read_afresh(r, r->totals, ledger, err) : status;
}

/* Several parts were chosen, or the run has shards and keeps its parts. */
static bool goes_by_parts(const nq_manifest *manifest)
{
    const nq_parts *parts = &manifest->parts;
    return parts->chosen.count ? !nq_parts_only(parts).index : manifest->shards && parts->count;
}

static nq_status count_missing(resumer *r, stay *s, nq_ledger *ledger, nq_error *err)
{
    if (!r->plan)
        return nq_totals_is_complete(s->totals) ? NQ_OK : NQ_STOPPED;
    if (goes_by_parts(&s->totals->manifest))
        return count_parts(r, ledger, err);
    if (s->totals->units && nq_totals_is_complete(s->totals)) /* a run without any units still gets its files */
        return NQ_OK;
    return close_files(s, count_folder(r, s, ledger, err), err);
}

static nq_status conclude(resumer *r, stay *s, const nq_shard_tails *ends, nq_error *err)
{
    NQ_TRY(nq_totals_check(s->totals, err));
    if (r->store.read_only || !nq_totals_make_result(s->totals))
        return NQ_OK;
    NQ_TRY(nq_store_prepare(&r->store, nq_parts_only(&s->totals->manifest.parts), err));
    begin_log(r, s);
    NQ_TRY(nq_store_cut_shards(&r->store, ends, err));
    s->totals->seconds = nq_now_s() - r->began_s;
    return nq_store_publish(&r->store, s->totals, err);
}

/* Counts what the ledger of these totals lacks, and writes their result. A job that finds nothing to do leaves no
 * trace.
 */
static nq_status finish(resumer *r, nq_totals *totals, nq_ledger *ledger, nq_error *err)
{
    static const nq_error rejection = {"the total fails a check"}; /* the real message names that total */
    if (nq_totals_is_finished(totals, ledger))
        return NQ_OK;
    stay s = {.totals = totals, .folder = nq_part_path(r->store.directory, nq_parts_only(&totals->manifest.parts))};
    nq_shard_tails ends = {0};
    nq_status status = nq_shard_tails_note(&ends, ledger) ? count_missing(r, &s, ledger, err) : nq_fail_memory(err);
    if (status == NQ_OK)
        status = conclude(r, &s, &ends, err);
    if (s.has_log)
        nq_provenance_end(r->job, s.keeping.log, s.work, status, totals->rejected ? &rejection : err);
    nq_shard_tails_free(&ends);
    return status;
}

/* Somebody has deleted them. A folder with a result gets its warning when that is withdrawn. */
static void warn_of_lost_counts(const resumer *r, const nq_ledger *ledger)
{
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++)
        if (folder->has_logs && !folder->has_counts && !folder->result.exists && folder->is_summed &&
            folder->sum.units_done < folder->sum.units && (folder->part.index || ledger->folder_count == 1))
            nq_warn(&r->job->listener, "%s is missing, so its units are counted again",
                    nq_counts_path(folder->path).text);
}

/* Only where they may be the reason that there is something to count. */
static void warn_of_dropped_lines(const resumer *r, const nq_ledger *ledger)
{
    enum { MOST_NAMED = 5 };
    for (size_t i = 0; !nq_totals_is_complete(r->totals) && i < NQ_MIN(ledger->dropped_count, MOST_NAMED); i++)
        nq_warn(&r->job->listener, "%s, and does not count", nq_ledger_describe(ledger, &ledger->dropped[i]).message);
}

/* Nothing in the directory changes until every reason to refuse it has been ruled out. */
static nq_status resume(resumer *r, bool fresh, nq_ledger *ledger, nq_error *err)
{
    if (fresh) { /* before the directory is made, and bound to a format that does not fit */
        if (!nq_manifest_chosen_units(&r->store.manifest, &ledger->wanted))
            return nq_fail_memory(err);
        r->totals->units = ledger->wanted.units;
        nq_ledger_free(ledger);
        NQ_TRY(check_space(r, err));
    }
    NQ_TRY(nq_store_open(&r->store, ledger, err));
    NQ_TRY(add_up(r, r->totals, ledger, err));
    NQ_TRY(fresh ? nq_store_prepare(&r->store, (nq_part){0}, err) : check_space(r, err));
    warn_of_lost_counts(r, ledger);
    warn_of_dropped_lines(r, ledger);
    NQ_TRY(nq_store_withdraw_results(&r->store, ledger, err));
    return finish(r, r->totals, ledger, err);
}

/* The resumer lacks only its store. */
static nq_status resume_in(resumer *r, const char *directory, bool fresh, nq_error *err)
{
    r->began_s = nq_now_s();
    r->store = (nq_store){.directory = directory,
                          .manifest = r->totals->manifest,
                          .listener = &r->job->listener,
                          .cancel = nq_job_cancel(r->job)};
    nq_ledger ledger = {0};
    nq_status status = resume(r, fresh, &ledger, err);
    nq_ledger_free(&ledger);
    nq_store_close(&r->store);
    if (r->totals->rejected && status == NQ_ERR_CHECK && err) {
        nq_error cause = *err;
        nq_error_set(err, 0, "%s; 'verify %s --sample all' finds a wrong record", cause.message, directory);
    }
    return status;
}

nq_status nq_resume(const nq_job *job, const nq_plan *plan, const char *directory, bool fresh, nq_totals *totals,
                    nq_error *err)
{
    return resume_in(&(resumer){.job = job, .plan = plan, .totals = totals}, directory, fresh, err);
}

nq_status nq_resume_audit(const nq_job *job, const nq_plan *plan, const char *directory, const nq_manifest *manifest,
                          const nq_ledger *run, nq_error *err)
{
    nq_totals totals = {.manifest = *manifest};
    nq_status status =
        resume_in(&(resumer){.job = job, .plan = plan, .audited = run, .totals = &totals}, directory, false, err);
    nq_totals_free(&totals);
    return status;
}

nq_status nq_resume_to_conclude(const nq_job *job, const char *directory, nq_totals *totals, nq_error *err)
{
    return resume_in(&(resumer){.job = job, .totals = totals}, directory, false, err);
}
