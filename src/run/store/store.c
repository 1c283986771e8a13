#include "run/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "run/store/damage.h"
#include "run/store/handover.h"
#include "run/store/loader.h"
#include "run/store/repair.h"

static nq_manifest manifest_of(const nq_store *store, uint32_t part)
{
    nq_manifest manifest = store->manifest;
    manifest.part.index = part;
    return manifest;
}

/* Creates the folder and its lock file if need be. Being forbidden to makes the store read-only. */
static nq_status open_lock(nq_store *store, const char *folder, nq_error *err)
{
    nq_path path = nq_lock_path(folder);
    nq_error *why = &store->why_read_only;
    if (nq_make_directories(folder, why) == NQ_OK) {
        int fd = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (fd >= 0) {
            store->locks[store->lock_count++] = (nq_held_lock){.fd = fd};
            return NQ_OK;
        }
        nq_error_set(why, errno, "cannot create %s", path.text);
    }
    store->read_only = errno == EROFS || errno == EACCES || errno == EPERM;
    return store->read_only ? NQ_OK : nq_fail(err, NQ_ERR_SYSTEM, "%s", why->message);
}

static nq_status take_lock(nq_store *store, const char *folder, nq_part part, bool shared, nq_error *err)
{
    nq_handover handover = {.folder = folder,
                            .lock_fd = store->locks[store->lock_count - 1].fd,
                            .shared = shared,
                            .parts = part.index || shared ? 0 : part.count,
                            .has_shards = store->manifest.shards,
                            .listener = store->listener,
                            .cancel = store->cancel};
    nq_lock_state state;
    NQ_TRY(nq_handover_folder(&handover, &state, err));
    if (state == NQ_LOCK_UNSUPPORTED && !store->warned_of_locks) {
        nq_warn(store->listener, "the file system of %s has no locks, so take care that no other job uses it",
                store->directory);
        store->warned_of_locks = true;
    }
    return NQ_OK;
}

/* Sees that the folder's run.json is this manifest. */
static nq_status settle_manifest(nq_store *store, const char *folder, const nq_manifest *manifest, nq_error *err)
{
    bool exists;
    nq_manifest kept;
    NQ_TRY(nq_manifest_read(folder, &exists, &kept, err));
    store->was_begun = exists;
    if (!exists) {
        NQ_TRY(nq_manifest_write(folder, manifest, err));
        NQ_TRY(nq_manifest_read(folder, &exists, &kept, err)); /* another part's job may have come first */
    }
    return exists ? nq_manifest_expect(folder, &kept, manifest, err)
                  : nq_fail(err, NQ_ERR_SYSTEM, "%s vanished as it was written", nq_manifest_path(folder).text);
}

static nq_status claim(nq_store *store, uint32_t part, bool shared, nq_error *err)
{
    nq_manifest manifest = manifest_of(store, part);
    nq_path folder = nq_part_path(store->directory, manifest.part);
    if (!store->read_only)
        NQ_TRY(open_lock(store, folder.text, err));
    if (store->read_only)
        return NQ_OK;
    NQ_TRY(take_lock(store, folder.text, manifest.part, shared, err));
    NQ_TRY(settle_manifest(store, folder.text, &manifest, err));
    if (store->draw && !shared)
        NQ_TRY(nq_draw_write(folder.text, store->draw, err));
    if (!shared)
        store->locks[store->lock_count - 1].pulse = nq_pulse_start(folder.text);
    return NQ_OK;
}

/* Clears *ready if claiming that part's folder would add a file to it. */
static nq_status check_claimable(const nq_store *store, uint32_t part, bool *ready, nq_error *err)
{
    nq_path folder = nq_part_path(store->directory, manifest_of(store, part).part);
    nq_file_facts lock, manifest;
    NQ_TRY(nq_examine(nq_lock_path(folder.text).text, &lock, err));
    NQ_TRY(nq_examine(nq_manifest_path(folder.text).text, &manifest, err));
    *ready &= lock.exists && manifest.exists;
    return NQ_OK;
}

static nq_status read_undamaged(const nq_store *store, nq_ledger *ledger, nq_error *err)
{
    nq_ledger_free(ledger);
    NQ_TRY(nq_ledger_load(ledger, store->directory, &store->manifest, store->cancel, err));
    NQ_TRY(nq_ledger_check_section(ledger, err));
    return nq_damage_check(ledger, store->cancel, err);
}

nq_status nq_store_open(nq_store *store, nq_ledger *ledger, nq_error *err)
{
    *ledger = (nq_ledger){0};
    uint32_t part = store->manifest.part.index;
    bool ready = true;
    NQ_TRY(check_claimable(store, 0, &ready, err));
    if (part)
        NQ_TRY(check_claimable(store, part, &ready, err));
    if (!ready) /* a copy that lacks these files gets them only if it is not going to be refused */
        NQ_TRY(read_undamaged(store, ledger, err));
    NQ_TRY(claim(store, 0, part > 0, err));
    if (part)
        NQ_TRY(claim(store, part, false, err));
    return !ready && store->read_only ? NQ_OK : read_undamaged(store, ledger, err);
}

/* A folder with a result gets its warning from the repair. */
static void warn_if_emptied(const nq_store *store, const nq_ledger *ledger)
{
    const nq_folder *folder = ledger->folders;
    if (store->was_begun && !nq_part_is_top(folder->part) && !folder->has_counts && !folder->result.exists)
        nq_warn(store->listener, "%s is missing, so all of its units are counted again",
                nq_counts_path(nq_ledger_folder_path(ledger, 0).text).text);
}

/* On read-only storage only a finished run is of any use. One without units has nothing but its result to show. */
static nq_status check_workable(const nq_store *store, const nq_ledger *ledger, nq_error *err)
{
    if (store->read_only &&
        (nq_ledger_units(ledger) ? nq_ledger_section(ledger).units_done < nq_ledger_wanted_units(ledger)
                                 : !ledger->folders->result.exists))
        return nq_fail(err, NQ_ERR_SYSTEM, "%s", store->why_read_only.message);
    return NQ_OK;
}

nq_status nq_store_repair(nq_store *store, const nq_ledger *ledger, nq_error *err)
{
    if (store->read_only)
        return check_workable(store, ledger, err);
    NQ_TRY(nq_handover_shards(ledger, store->listener, store->cancel, err));
    store->accepted = true;
    warn_if_emptied(store, ledger);
    return nq_repair(ledger, store->listener, store->cancel, err);
}

static void keep_locks(nq_store *store, int count)
{
    while (store->lock_count > count) {
        nq_held_lock lock = store->locks[--store->lock_count];
        nq_pulse_stop(lock.pulse, !store->accepted);
        close(lock.fd);
    }
}

nq_status nq_store_enter_part(nq_store *store, nq_part part, nq_ledger *ledger, nq_error *err)
{
    *ledger = (nq_ledger){0};
    keep_locks(store, 1);
    NQ_TRY(claim(store, part.index, false, err));
    nq_manifest manifest = manifest_of(store, part.index);
    NQ_TRY(nq_ledger_load(ledger, store->directory, &manifest, store->cancel, err));
    NQ_TRY(check_workable(store, ledger, err));
    warn_if_emptied(store, ledger);
    return NQ_OK;
}

nq_status nq_store_publish(const nq_store *store, nq_totals *totals, nq_error *err)
{
    NQ_TRY(nq_totals_check(totals, err));
    nq_path folder = nq_part_path(store->directory, totals->manifest.part), path = nq_result_path(folder.text);
    nq_result earlier;
    NQ_TRY(nq_result_read(folder.text, &earlier, err));
    if (store->read_only || nq_result_gives(&earlier, totals->count))
        return NQ_OK;
    if (earlier.exists) {
        NQ_TRY(nq_result_withdraw(folder.text, err));
        nq_warn(store->listener, "%s did not give %s, the sum of the records; it is moved to %s and written again",
                path.text, nq_decimal(totals->count).text, nq_dropped_path(folder.text).text);
    }
    return nq_publish_json(path.text, nq_totals_json(totals), true, err);
}

nq_status nq_store_disown(const nq_store *store, const nq_totals *totals, nq_error *err)
{
    nq_path folder = nq_part_path(store->directory, totals->manifest.part);
    nq_result earlier;
    NQ_TRY(nq_result_read(folder.text, &earlier, err));
    if (store->read_only || !nq_result_gives(&earlier, totals->count))
        return NQ_OK;
    NQ_TRY(nq_result_withdraw(folder.text, err));
    nq_warn(store->listener, "%s gives a total that fails a check; it is moved to %s", nq_result_path(folder.text).text,
            nq_dropped_path(folder.text).text);
    return NQ_OK;
}

void nq_store_close(nq_store *store)
{
    keep_locks(store, 0);
}
