#include "job/resume.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "os/clock.h"
#include "run/store/repair.h"
#include "run/work/forecast.h"

enum { MOST_WARNINGS = 5 };

typedef struct {
    const nq_job *job;
    const nq_plan *plan;
    const char *directory;
    nq_balance *balance;
    double began_s;
    bool space_checked, warned_of_locks;
} resumer;

static nq_status check_space(resumer *r, const nq_manifest *manifest, uint64_t units, nq_error *err)
{
    if (!manifest->shards || r->space_checked)
        return NQ_OK;
    r->space_checked = true;
    double solutions = nq_forecast_solutions(&manifest->problem) * (double)units / (double)NQ_MAX(manifest->units, 1);
    double bytes = solutions * nq_shard_solution_bytes(manifest->shards, manifest->problem.board.n),
           room = nq_free_bytes(r->directory);
    /* Only a clear shortage refuses: the estimate is rough, and rougher still for zstd. */
    if (room >= 0 && bytes * (manifest->shards == NQ_SHARDS_ZSTD ? 0.6 : 0.8) > room)
        return nq_fail(err, NQ_ERR_SYSTEM,
                       "about %s solutions would take %s as %s, but the disk of %s has only %s free",
                       nq_quantity_text(solutions).text, nq_bytes_text(bytes).text,
                       nq_shard_format_name(manifest->shards), r->directory, nq_bytes_text(room).text);
    nq_note(&r->job->listener, "will write about %s solutions, %s as %s", nq_quantity_text(round(solutions)).text,
            nq_bytes_text(bytes).text, nq_shard_format_name(manifest->shards));
    return NQ_OK;
}

static nq_status claim(resumer *r, const nq_manifest *manifest, bool shared, nq_lock *lock, nq_error *err)
{
    NQ_TRY(nq_directory_claim(nq_part_path(r->directory, manifest->part).text, manifest, shared, lock, err));
    if (lock->unsupported && !r->warned_of_locks)
        nq_warn(&r->job->listener, "the file system of %s has no locks, so take care that no other job uses it",
                r->directory);
    r->warned_of_locks |= lock->unsupported;
    return NQ_OK;
}

static void warn_of_dropped(const resumer *r, const nq_ledger *ledger)
{
    for (size_t i = 0; i < NQ_MIN(ledger->dropped_count, MOST_WARNINGS); i++)
        nq_warn(&r->job->listener, "%s; dropped", nq_ledger_describe(ledger, &ledger->dropped[i]).message);
    if (ledger->dropped_count > MOST_WARNINGS)
        nq_warn(&r->job->listener, "%zu more records are dropped; they go to dropped.txt",
                ledger->dropped_count - MOST_WARNINGS);
}

/* Leaves the folder with no flaw, the totals with what is done, and `missing` with the rest. */
static nq_status take_stock(const resumer *r, nq_totals *totals, nq_ranges *missing, nq_error *err)
{
    nq_ledger ledger;
    nq_status status = nq_ledger_load(&ledger, r->directory, &totals->manifest, err);
    if (status == NQ_OK && !(nq_totals_add_ledger(totals, &ledger) && nq_ledger_missing(&ledger, missing)))
        status = nq_fail_memory(err);
    if (status == NQ_OK && missing->units) /* a result is there only while all is done */
        status = nq_remove(nq_result_path(nq_part_path(r->directory, totals->manifest.part).text).text, err);
    if (status == NQ_OK && missing->units)
        status = nq_remove(nq_result_path(r->directory).text, err);
    if (status == NQ_OK) {
        warn_of_dropped(r, &ledger);
        status = nq_repair(&ledger, err);
    }
    nq_ledger_free(&ledger);
    return status;
}

static nq_status write_result(const resumer *r, nq_totals *totals, nq_error *err)
{
    nq_path folder = nq_part_path(r->directory, totals->manifest.part);
    nq_u128 stored;
    if (nq_result_read(folder.text, &stored)) {
        if (stored == totals->count)
            return NQ_OK;
        nq_warn(&r->job->listener, "%s/result.json says %s, but the records add up to %s; rewritten", folder.text,
                nq_decimal(stored).text, nq_decimal(totals->count).text);
    }
    totals->seconds = nq_now_s() - r->began_s;
    return nq_publish_json(nq_result_path(folder.text).text, nq_totals_json(totals), true, err);
}

/* For an undivided run or one part, whose lock is held. */
static nq_status finish_folder(resumer *r, nq_totals *totals, nq_error *err)
{
    nq_path folder = nq_part_path(r->directory, totals->manifest.part);
    nq_ranges missing = {0};
    nq_status status = take_stock(r, totals, &missing, err);
    if (status == NQ_OK && missing.units && totals->units_done)
        nq_note(&r->job->listener, "%s: resuming at %.1f%%", nq_manifest_label(&totals->manifest).text,
                nq_percent(totals->units_done, nq_totals_units(totals)));
    if (status == NQ_OK && missing.units)
        status = check_space(r, &totals->manifest, missing.units, err);
    /* Even a run without units gives every rank its file. */
    if (status == NQ_OK && (missing.units || !nq_exists(nq_counts_path(folder.text).text)))
        status = nq_round_run(r->job, r->plan, &missing, folder.text, totals, r->balance, err);
    nq_ranges_free(&missing);
    return status == NQ_OK ? write_result(r, totals, err) : status;
}

static nq_status finish_part(resumer *r, nq_totals *totals, nq_error *err)
{
    nq_lock lock;
    NQ_TRY(claim(r, &totals->manifest, false, &lock, err));
    nq_status status = finish_folder(r, totals, err);
    nq_directory_release(&lock);
    return status;
}

/* What the directory holds of the whole run, in place of what the totals had. */
static nq_status recall_whole(const resumer *r, nq_totals *whole, nq_error *err)
{
    nq_totals stored = {.manifest = whole->manifest, .ranks = whole->ranks};
    nq_ledger ledger;
    nq_status status = nq_ledger_load(&ledger, r->directory, &whole->manifest, err);
    if (status == NQ_OK && !nq_totals_add_ledger(&stored, &ledger))
        status = nq_fail_memory(err);
    nq_ledger_free(&ledger);
    nq_totals_free(whole);
    *whole = stored;
    return status;
}

/* Each part is finished in its own folder, so it stays something that can be copied or resumed by itself. */
static nq_status adopt_parts(resumer *r, nq_totals *whole, nq_error *err)
{
    nq_status status = NQ_OK;
    for (uint32_t index = 1; status == NQ_OK && index <= whole->manifest.part.count; index++) {
        nq_totals part = {.manifest = whole->manifest};
        part.manifest.part.index = index;
        if (!nq_totals_units(&part))
            break; /* and so are all later parts */
        r->space_checked = false;
        status = finish_part(r, &part, err);
        if (status == NQ_OK && !nq_totals_merge(whole, &part))
            status = nq_fail_memory(err);
        nq_totals_free(&part);
    }
    if (status == NQ_STOPPED)
        NQ_TRY(recall_whole(r, whole, err)); /* later parts have progress too */
    return status == NQ_OK ? write_result(r, whole, err) : status;
}

nq_status nq_resume(const nq_job *job, const nq_plan *plan, const char *directory, bool fresh, nq_totals *totals,
                    nq_balance *balance, nq_error *err)
{
    resumer r = {.job = job, .plan = plan, .directory = directory, .balance = balance, .began_s = nq_now_s()};
    if (fresh) /* before run.json binds the directory to a format that does not fit */
        NQ_TRY(check_space(&r, &totals->manifest, nq_totals_units(totals), err));
    nq_part part = totals->manifest.part;
    nq_manifest top = totals->manifest;
    top.part.index = 0;
    nq_lock lock;
    NQ_TRY(claim(&r, &top, part.index > 0, &lock, err));
    nq_status status = (part.index ? finish_part : part.count ? adopt_parts : finish_folder)(&r, totals, err);
    nq_directory_release(&lock);
    return status;
}
