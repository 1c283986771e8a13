#include "job/checkpoint.h"

#include <math.h>

#include "base/clock.h"
#include "job/forecast.h"
#include "mpi/world.h"
#include "os/helper.h"

nq_checkpoint nq_checkpoint_for(const nq_job *job, const nq_assignment *assignment, nq_totals *totals)
{
    nq_store store = {.directory = assignment->directory,
                      .manifest = totals->manifest,
                      .listener = &job->listener,
                      .cancel = nq_job_cancel(job)};
    return (nq_checkpoint){
        .job = job, .assignment = assignment, .totals = totals, .began_s = nq_now_s(), .store = store};
}

/* Refuses if the solutions of the units that are not done clearly do not fit on the disk. */
static nq_status check_space(const nq_checkpoint *c, nq_error *err)
{
    const nq_manifest *manifest = &c->totals->manifest;
    uint64_t units = c->totals->units - c->totals->units_done;
    if (!manifest->shards || !units || !c->assignment->plan || c->store.read_only)
        return NQ_OK;
    double solutions = nq_forecast_solutions(&manifest->problem) * (double)units / (double)manifest->units;
    double bytes = solutions * nq_shard_solution_bytes(manifest->shards, manifest->problem.board.n),
           room = nq_free_bytes(c->store.directory);
    /* The estimate is rough, and rougher still for zstd. */
    if (room >= 0 && bytes * (manifest->shards == NQ_SHARDS_ZSTD ? 0.6 : 0.8) > room)
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "about %s solutions would take %s as %s, but the disk of %s has only %s free",
                       nq_quantity_text(solutions).text, nq_bytes_text(bytes).text,
                       nq_shard_format_name(manifest->shards), c->store.directory, nq_bytes_text(room).text);
    nq_note(&c->job->listener, "will write about %s solutions, %s as %s", nq_quantity_text(round(solutions)).text,
            nq_bytes_text(bytes).text, nq_shard_format_name(manifest->shards));
    return NQ_OK;
}

/* Makes the totals those of the ledger, which has just been read, and checks them. */
static nq_status add_up(nq_checkpoint *c, nq_totals *totals, nq_error *err)
{
    const nq_assignment *a = c->assignment;
    if ((a->choose_units && !a->choose_units(a->context, &c->ledger)) || !nq_totals_read(totals, &c->ledger))
        return nq_fail_memory(err);
    if (nq_totals_check_ledger(totals, &c->ledger, err) == NQ_OK)
        return NQ_OK;
    c->totals->rejected = true;
    if (nq_totals_check(totals, NULL) != NQ_OK)
        NQ_TRY(nq_store_disown(&c->store, totals, err));
    return NQ_ERR_CHECK;
}

static nq_status read_totals(nq_checkpoint *c, nq_totals *totals, nq_error *err)
{
    NQ_TRY(nq_store_read(&c->store, &totals->manifest, &c->ledger, err));
    return add_up(c, totals, err);
}

/* Warns if somebody has deleted counts/. Where there is a result.json, withdrawing that gives the warning. */
static void warn_of_lost_counts(const nq_checkpoint *c)
{
    const nq_ledger *ledger = &c->ledger;
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++)
        if (folder->has_logs && !folder->has_counts && !folder->result.exists && folder->is_summed &&
            folder->sum.units_done < folder->sum.units && (folder->part.index || ledger->folder_count == 1))
            nq_warn(&c->job->listener, "%s is missing, so its units are counted again",
                    nq_counts_path(folder->path).text);
}

/* Names the first few damaged lines, but only in an unfinished run: they may be why units are missing. */
static void warn_of_dropped_lines(const nq_checkpoint *c)
{
    const nq_ledger *ledger = &c->ledger;
    enum { MOST_NAMED = 5 };
    for (size_t i = 0; !nq_totals_is_complete(c->totals) && i < NQ_MIN(ledger->dropped_count, MOST_NAMED); i++)
        nq_warn(&c->job->listener, "%s, and does not count", nq_ledger_describe(ledger, &ledger->dropped[i]).message);
}

/* Whether each part is finished in its own folder, so that it can be copied by itself. That is so if several parts were
 * chosen, or the run has shards and keeps its parts. */
static bool goes_by_parts(const nq_manifest *manifest)
{
    const nq_parts *parts = &manifest->parts;
    return parts->chosen.count ? !nq_parts_only(parts).index : manifest->shards && parts->count;
}

/* Whether there is something to count in a part, or a result to write. */
static bool is_due(const nq_ledger *ledger, nq_part part)
{
    const nq_folder *folder = nq_ledger_folder(ledger, part);
    nq_sum sum = nq_ledger_part_sum(ledger, part);
    return sum.units_done < sum.units || (sum.units && !(folder && nq_result_gives(&folder->result, sum.count)));
}

/* False when out of memory. */
static bool find_folders(nq_checkpoint *c)
{
    if (nq_totals_is_finished(c->totals, &c->ledger))
        return true;
    const nq_parts *parts = &c->totals->manifest.parts;
    bool by_parts = c->assignment->plan && goes_by_parts(&c->totals->manifest);
    for (nq_part part = {0, parts->count}; by_parts && (part.index = nq_parts_next(parts, part.index));)
        if (is_due(&c->ledger, part) && !nq_ranges_add(&c->due_parts, (nq_range){part.index, part.index + 1}))
            return false;
    c->folders_left = c->due_parts.count + 1;
    return true;
}

nq_status nq_checkpoint_open(void *checkpoint, nq_error *err)
{
    nq_checkpoint *c = checkpoint;
    bool is_new = c->assignment->is_new;
    if (is_new) { /* before the directory is made, and bound to a shard format that does not fit */
        if (!nq_manifest_chosen_units(&c->store.manifest, &c->ledger.wanted))
            return nq_fail_memory(err);
        c->totals->units = c->ledger.wanted.units;
        nq_ledger_free(&c->ledger);
        NQ_TRY(check_space(c, err));
    }
    NQ_TRY(nq_store_open(&c->store, &c->ledger, err));
    NQ_TRY(add_up(c, c->totals, err));
    NQ_TRY(is_new ? nq_store_prepare(&c->store, (nq_part){0}, err) : check_space(c, err));
    warn_of_lost_counts(c);
    warn_of_dropped_lines(c);
    NQ_TRY(nq_store_withdraw_results(&c->store, &c->ledger, err));
    return find_folders(c) ? NQ_OK : nq_fail_memory(err);
}

static nq_part part_in_work(const nq_checkpoint *c)
{
    return nq_parts_only(&c->folder.totals->manifest.parts);
}

/* The due parts come first. The last folder is the job's own, which then gets their sum. */
static nq_status read_next_folder(nq_checkpoint *c, nq_error *err)
{
    nq_folder_work *folder = &c->folder;
    size_t next = c->due_parts.count + 1 - c->folders_left--;
    if (next == c->due_parts.count) {
        folder->totals = c->totals;
        return next ? read_totals(c, c->totals, err) : NQ_OK;
    }
    if (nq_cancelled(nq_job_cancel(c->job)))
        return NQ_STOPPED;
    nq_part part = {(uint32_t)c->due_parts.items[next].begin, c->totals->manifest.parts.count};
    folder->part_totals = (nq_totals){.manifest = c->totals->manifest, .effort = c->totals->effort};
    folder->part_totals.manifest.parts = nq_parts_of(part);
    folder->totals = &folder->part_totals;
    return read_totals(c, folder->totals, err);
}

nq_status nq_checkpoint_enter_folder(void *checkpoint, nq_error *err)
{
    nq_checkpoint *c = checkpoint;
    nq_folder_work *folder = &c->folder;
    NQ_TRY(read_next_folder(c, err));
    const nq_totals *totals = folder->totals;
    folder->path = nq_part_path(c->store.directory, part_in_work(c));
    folder->was_finished = nq_totals_is_finished(totals, &c->ledger);
    /* A run without any units gets one round all the same, and so its files. */
    folder->needs_round = !folder->was_finished && !goes_by_parts(&totals->manifest) &&
                          (!totals->units || !nq_totals_is_complete(totals));
    return nq_shard_tails_note(&folder->tails, &c->ledger) ? NQ_OK : nq_fail_memory(err);
}

static void begin_log(nq_checkpoint *c)
{
    if (c->folder.has_log || !c->assignment->plan)
        return;
    c->folder.files.log = nq_provenance_begin(c->job, c->folder.path.text);
    c->folder.has_log = true;
}

static nq_status create_files(nq_checkpoint *c, nq_error *err)
{
    const nq_job *job = c->job;
    const nq_totals *totals = c->folder.totals;
    const char *path = c->folder.path.text;
    nq_shard_format shards = totals->manifest.shards;
    if (totals->units_done)
        nq_note(&job->listener, "%s: resuming at %.1f%%", nq_manifest_label(&totals->manifest).text,
                nq_totals_percent(totals));
    NQ_TRY(nq_store_prepare(&c->store, part_in_work(c), err));
    if (shards)
        NQ_TRY(nq_marker_place(&c->folder.files.marker, path, job->name, shards, err));
    nq_recorder_config config = {path, job->name.text, nq_world_size(), shards, job->stop};
    NQ_TRY(nq_recorder_open(&c->folder.files.recorder, config, err));
    begin_log(c);
    return NQ_OK;
}

nq_status nq_checkpoint_prepare_round(void *checkpoint, nq_error *err)
{
    nq_checkpoint *c = checkpoint;
    nq_folder_work *folder = &c->folder;
    if (!folder->files.recorder)
        NQ_TRY(create_files(c, err));
    if (!nq_ledger_missing(&c->ledger, &folder->missing))
        return nq_fail_memory(err);
    if (!folder->totals->manifest.shards)
        folder->files.other_jobs = nq_other_jobs_follow(&c->ledger, c->job->name.text);
    nq_ledger_free(&c->ledger);
    return NQ_OK;
}

bool nq_checkpoint_add_round(nq_checkpoint *c, const nq_totals *added)
{
    nq_folder_work *folder = &c->folder;
    nq_totals *totals = folder->totals;
    nq_other_jobs_leave(folder->files.other_jobs);
    folder->files.other_jobs = NULL;
    nq_ranges_free(&folder->missing);
    folder->work.units += added->units_done;
    folder->work.cpu_s += added->cpu_s;
    bool fits = nq_totals_add_round(totals, added) && (totals == c->totals || nq_totals_add_round(c->totals, added));
    folder->needs_round = false;
    folder->needs_reading = !nq_totals_is_complete(totals) || totals->crossed;
    return fits;
}

nq_status nq_checkpoint_read_again(void *checkpoint, nq_error *err)
{
    nq_checkpoint *c = checkpoint;
    nq_totals *totals = c->folder.totals;
    c->totals->was_helped |= !nq_totals_is_complete(totals);
    NQ_TRY(read_totals(c, totals, err));
    c->folder.needs_round = totals->units_done < totals->units;
    return NQ_OK;
}

static nq_status remove_marker(void *marker, nq_error *err)
{
    (void)err;
    nq_marker_remove(marker);
    return NQ_OK;
}

static nq_status close_recorder(nq_round_files *files, nq_error *err)
{
    nq_status status = nq_recorder_close(files->recorder, err);
    files->recorder = NULL;
    return status;
}

nq_status nq_checkpoint_sync(nq_checkpoint *c, nq_error *err)
{
    nq_round_files *files = &c->folder.files;
    NQ_TRY(close_recorder(files, err));
    return files->marker.number ? nq_blocking(remove_marker, &files->marker, err) : NQ_OK;
}

nq_status nq_checkpoint_publish(void *checkpoint, nq_error *err)
{
    nq_checkpoint *c = checkpoint;
    nq_totals *totals = c->folder.totals;
    if (c->folder.was_finished)
        return NQ_OK;
    NQ_TRY(nq_totals_check(totals, err));
    if (c->store.read_only || !nq_totals_make_result(totals))
        return NQ_OK;
    NQ_TRY(nq_store_prepare(&c->store, part_in_work(c), err));
    begin_log(c);
    NQ_TRY(nq_store_cut_shards(&c->store, &c->folder.tails, err));
    totals->seconds = nq_now_s() - c->began_s;
    return nq_store_publish(&c->store, totals, err);
}

void nq_checkpoint_leave_folder(nq_checkpoint *c, nq_status status, const nq_error *err)
{
    static const nq_error rejection = {"the total fails a check"}; /* the real message names that total */
    nq_folder_work *folder = &c->folder;
    if (folder->has_log)
        nq_provenance_end(c->job, folder->files.log, folder->work, status, folder->totals->rejected ? &rejection : err);
    nq_ranges_free(&folder->missing);
    nq_shard_tails_free(&folder->tails);
    nq_totals_free(&folder->part_totals);
    *folder = (nq_folder_work){0};
}

static nq_status release_locks(void *store, nq_error *err)
{
    (void)err;
    nq_store_close(store);
    return NQ_OK;
}

nq_status nq_checkpoint_close(nq_checkpoint *c, nq_status status, nq_error *err)
{
    if (status == NQ_STOPPED) {
        nq_status synced = nq_checkpoint_sync(c, err);
        status = synced == NQ_OK ? status : synced;
    }
    /* After a failure the disk may be what does not answer, so the marker is left for the next job to remove. */
    close_recorder(&c->folder.files, NULL);
    nq_checkpoint_leave_folder(c, status, err);
    nq_ranges_free(&c->due_parts);
    nq_ledger_free(&c->ledger);
    if (c->store.lock_count)
        nq_blocking(release_locks, &c->store, NULL);
    if (c->totals->rejected && status == NQ_ERR_CHECK && err) {
        nq_error cause = *err;
        nq_error_set(err, 0, "%s; 'verify %s --sample all' finds a wrong record", cause.message, c->store.directory);
    }
    return status;
}
