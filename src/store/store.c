#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "os/locks.h"
#include "store/loader.h"
#include "store/result_json.h"
#include "store/shard_damage.h"

static const double LOCK_TIMEOUT_S = 2; /* ranks outlive a killed mpirun by a second */

static void keep_locks(nq_store *store, int count)
{
    while (store->lock_count > count)
        close(store->locks[--store->lock_count]);
}

static nq_status take_lock(nq_store *store, nq_part part, bool shared, nq_error *err)
{
    nq_path folder = nq_part_path(store->directory, part), path = nq_lock_path(folder.text);
    NQ_TRY(nq_make_directories(folder.text, err));
    int fd = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        return nq_fail_errno(err, "cannot create %s", path.text);
    store->locks[store->lock_count++] = fd;
    nq_lock_state state;
    NQ_TRY(nq_lock_take((nq_lock_request){fd, path.text, shared, LOCK_TIMEOUT_S, store->cancel}, &state, err));
    if (state == NQ_LOCK_BUSY)
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s is in use by another job, and jobs that write solutions cannot share a run or a part",
                       folder.text);
    if (state == NQ_LOCK_UNSUPPORTED && !store->warned_of_locks) {
        nq_warn(store->listener, "the file system of %s has no locks, so take care that no other job uses it",
                store->directory);
        store->warned_of_locks = true;
    }
    return NQ_OK;
}

static nq_status read_undamaged(const nq_store *store, const nq_manifest *manifest, nq_ledger *ledger, nq_error *err)
{
    nq_ledger_free(ledger);
    NQ_TRY(nq_ledger_load(ledger, store->directory, manifest, store->cancel, err));
    NQ_TRY(nq_ledger_check_sections(ledger, err));
    return nq_shard_damage_check(ledger, store->cancel, err);
}

/* A copy that lacks the file gets it only if it is not going to be refused. */
static nq_status lock_folder(nq_store *store, const nq_manifest *manifest, nq_part part, bool shared, nq_ledger *ledger,
                             nq_error *err)
{
    bool exists;
    NQ_TRY(nq_exists(nq_lock_path(nq_part_path(store->directory, part).text).text, &exists, err));
    if (!exists)
        NQ_TRY(read_undamaged(store, manifest, ledger, err));
    return take_lock(store, part, shared, err);
}

nq_status nq_store_read(nq_store *store, const nq_manifest *manifest, nq_ledger *ledger, nq_error *err)
{
    nq_part part = nq_parts_only(&manifest->parts);
    if (store->lock_count && store->manifest.parts.chosen.count && part.index) {
        keep_locks(store, 1);
        NQ_TRY(lock_folder(store, manifest, part, false, ledger, err));
    }
    return read_undamaged(store, manifest, ledger, err);
}

nq_status nq_store_open(nq_store *store, nq_ledger *ledger, nq_error *err)
{
    const nq_manifest *manifest = &store->manifest;
    *ledger = (nq_ledger){0};
    store->read_only = nq_is_read_only(store->directory);
    if (manifest->shards && !store->read_only)
        NQ_TRY(lock_folder(store, manifest, (nq_part){0}, manifest->parts.chosen.count, ledger, err));
    return nq_store_read(store, manifest, ledger, err);
}

/* Only a run with shards is bound to a division. Without one, the top's run.json is the same whichever job writes it.
 */
static nq_status prepare_folder(const nq_store *store, nq_part part, nq_error *err)
{
    nq_manifest manifest = store->manifest, kept;
    manifest.format = NQ_FORMAT_VERSION;
    manifest.parts = nq_parts_of(part.index || manifest.shards ? part : (nq_part){0});
    nq_path folder = nq_part_path(store->directory, part);
    bool exists;
    NQ_TRY(nq_manifest_read(folder.text, &exists, &kept, err));
    if (!exists) {
        NQ_TRY(nq_make_directories(folder.text, err));
        NQ_TRY(nq_manifest_write(folder.text, &manifest, false, err));
        NQ_TRY(nq_manifest_read(folder.text, &exists, &kept, err)); /* another job may have come first */
    }
    if (!exists)
        return nq_fail(err, NQ_ERR_SYSTEM, "%s vanished as it was written", nq_manifest_path(folder.text).text);
    NQ_TRY(nq_manifest_expect(folder.text, &kept, &manifest, err));
    if (kept.format == NQ_FORMAT_VERSION)
        return NQ_OK;
    kept.format = NQ_FORMAT_VERSION;
    return nq_manifest_write(folder.text, &kept, true, err);
}

nq_status nq_store_prepare(const nq_store *store, nq_part part, nq_error *err)
{
    NQ_TRY(prepare_folder(store, (nq_part){0, store->manifest.parts.count}, err));
    return part.index ? prepare_folder(store, part, err) : NQ_OK;
}

static nq_status withdraw(const nq_store *store, const char *folder, const char *why, nq_error *err)
{
    nq_path renamed;
    NQ_TRY(nq_result_withdraw(folder, &renamed, err));
    nq_warn(store->listener, "%s; that result is now %s", why, renamed.text);
    return NQ_OK;
}

nq_status nq_store_withdraw_results(const nq_store *store, const nq_ledger *ledger, nq_error *err)
{
    nq_sum own = nq_ledger_sum(ledger);
    for (size_t i = 0; !store->read_only && i < ledger->folder_count; i++) {
        const nq_folder *folder = &ledger->folders[i];
        /* A job on some parts has not read the others. But the top's result needs its units too. */
        nq_sum sum = folder->is_summed ? folder->sum : own;
        bool early = folder->is_summed ? nq_folder_result_is_early(folder)
                                       : !folder->part.index && folder->result.exists && own.units_done < own.units;
        nq_error why = {""};
        if (early)
            nq_error_set(&why, 0, "the run had finished, but %" PRIu64 " unit%s of %s must be counted again",
                         sum.units - sum.units_done, nq_plural(sum.units - sum.units_done), folder->path);
        else if (nq_ledger_result_is_wrong(ledger, folder))
            why = nq_folder_describe_result(folder);
        if (why.message[0])
            NQ_TRY(withdraw(store, folder->path, why.message, err));
    }
    return NQ_OK;
}

/* Where records were lost, the end of a shard may be their solutions and not the leavings of a crash. It stays. */
bool nq_shard_tails_note(nq_shard_tails *ends, const nq_ledger *ledger)
{
    for (const nq_shard_file *shard = ledger->shards; shard < ledger->shards + ledger->shard_count; shard++) {
        if (shard->size_bytes <= shard->recorded_bytes || nq_folder_lost_records(&ledger->folders[shard->folder]))
            continue;
        char *path = NQ_RESERVE(ends->items, ends->room, ends->count + 1)
                         ? strdup(nq_ledger_shard_path(ledger, shard).text)
                         : NULL;
        if (!path)
            return false;
        ends->items[ends->count++] = (nq_shard_tail){path, shard->size_bytes, shard->recorded_bytes};
    }
    return true;
}

void nq_shard_tails_free(nq_shard_tails *ends)
{
    for (size_t i = 0; i < ends->count; i++)
        free(ends->items[i].path);
    free(ends->items);
}

/* A shard that has grown since it was noted has a live writer, which a lock that failed has let in. */
nq_status nq_store_cut_shards(const nq_store *store, const nq_shard_tails *ends, nq_error *err)
{
    uint64_t bytes = 0, shards = 0;
    for (const nq_shard_tail *end = ends->items; !store->read_only && end < ends->items + ends->count; end++) {
        nq_file_facts facts;
        NQ_TRY(nq_examine(end->path, &facts, err));
        if (facts.size_bytes != end->size_bytes)
            continue;
        NQ_TRY(nq_shorten(end->path, end->recorded_bytes, err));
        bytes += end->size_bytes - end->recorded_bytes;
        shards++;
    }
    if (shards)
        nq_warn(store->listener, "removed %" PRIu64 " bytes that have no record from the end of %" PRIu64 " shard%s",
                bytes, shards, nq_plural(shards));
    return NQ_OK;
}

static nq_path folder_of(const nq_store *store, const nq_totals *totals)
{
    return nq_part_path(store->directory, nq_parts_only(&totals->manifest.parts));
}

nq_status nq_store_publish(const nq_store *store, nq_totals *totals, nq_error *err)
{
    NQ_TRY(nq_totals_check(totals, err));
    if (store->read_only || !nq_totals_make_result(totals))
        return NQ_OK;
    nq_path folder = folder_of(store, totals);
    nq_result earlier;
    NQ_TRY(nq_result_read(folder.text, &earlier, err));
    if (earlier.readable && earlier.count != totals->count) /* another job has just finished too */
        return nq_fail(err, NQ_ERR_CHECK, "%s says %s, but this job has counted %s; 'verify %s' names the records",
                       nq_result_path(folder.text).text, nq_decimal(earlier.count).text, nq_decimal(totals->count).text,
                       store->directory);
    return earlier.readable ? NQ_OK : nq_result_write(folder.text, totals, err);
}

nq_status nq_store_disown(const nq_store *store, const nq_totals *totals, nq_error *err)
{
    nq_path folder = folder_of(store, totals);
    nq_result earlier;
    NQ_TRY(nq_result_read(folder.text, &earlier, err));
    if (store->read_only || !nq_result_gives(&earlier, totals->count))
        return NQ_OK;
    return withdraw(store, folder.text, "result.json gives a total that fails a check", err);
}

void nq_store_close(nq_store *store)
{
    keep_locks(store, 0);
}
