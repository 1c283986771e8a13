#include "store/copier.h"

#include <stdlib.h>
#include <string.h>

#include "os/crc.h"

/* Its data is NULL if there is no such file. */
typedef struct {
    char *data;
    size_t bytes;
} contents;

typedef struct {
    const nq_ledger *all;
    const nq_store *store;
    size_t copied;

    uint32_t folder; /* that is being copied */
    nq_path to;      /* the run's own folder for it */
    bool prepared;
} copier;

static bool is_same_part(const nq_ledger *all, uint32_t a, uint32_t b)
{
    return !memcmp(&all->folders[a].part, &all->folders[b].part, sizeof(nq_part));
}

static bool begins_with(contents whole, contents beginning)
{
    return whole.data && beginning.data && whole.bytes >= beginning.bytes &&
           !memcmp(whole.data, beginning.data, beginning.bytes);
}

static nq_status read_contents(const char *path, contents *file, nq_error *err)
{
    *file = (contents){0};
    return nq_read_file(path, &file->data, &file->bytes, err);
}

/* At most so many bytes of a file of another directory, whose job may have renamed it since it was listed. */
static nq_status read_original(const char *path, uint64_t most_bytes, contents *file, nq_error *err)
{
    NQ_TRY(read_contents(path, file, err));
    if (!file->data && nq_is_open_name(path))
        NQ_TRY(read_contents(nq_closed_name(path).text, file, err));
    file->bytes = NQ_MIN(file->bytes, most_bytes);
    return file->data ? NQ_OK : nq_fail(err, NQ_ERR_SYSTEM, "%s vanished while it was merged", path);
}

static nq_status check_pair(const nq_ledger *all, uint32_t a, uint32_t b, nq_error *err)
{
    nq_path paths[] = {nq_ledger_file_path(all, a), nq_ledger_file_path(all, b)};
    contents x = {0}, y = {0};
    nq_status status = read_original(paths[0].text, all->files[a].bytes, &x, err);
    if (status == NQ_OK)
        status = read_original(paths[1].text, all->files[b].bytes, &y, err);
    if (status == NQ_OK && !begins_with(x, y) && !begins_with(y, x))
        status = nq_fail(err, NQ_ERR_CHECK,
                         "%s and %s differ, and their solutions would have one name; runs with solutions can be merged "
                         "only where each part comes from one place",
                         paths[0].text, paths[1].text);
    free(x.data);
    free(y.data);
    return status;
}

nq_status nq_copier_check(const nq_ledger *all, nq_error *err)
{
    for (uint32_t b = 0; all->manifest.shards && b < all->file_count; b++)
        for (uint32_t a = 0; a < b; a++)
            if (is_same_part(all, all->files[a].folder, all->files[b].folder) &&
                !strcmp(all->files[a].name, all->files[b].name))
                NQ_TRY(check_pair(all, a, b, err));
    return NQ_OK;
}

/* Before each file that is written. */
static nq_status make_room(copier *c, const char *directory, nq_error *err)
{
    if (nq_cancelled(c->store->cancel))
        return NQ_STOPPED;
    if (!c->prepared)
        NQ_TRY(nq_store_prepare(c->store, c->all->folders[c->folder].part, err));
    c->prepared = true;
    return nq_make_directories(directory, err);
}

static nq_status put(copier *c, const char *directory, const char *name, contents file, nq_error *err)
{
    NQ_TRY(make_room(c, directory, err));
    c->copied++;
    return nq_publish(nq_path_of("%s/%s", directory, name).text, file.data, file.bytes, true, err);
}

static nq_status put_if_absent(copier *c, const char *directory, const char *name, contents file, nq_error *err)
{
    bool exists;
    NQ_TRY(nq_exists(nq_path_of("%s/%s", directory, name).text, &exists, err));
    return exists ? NQ_OK : put(c, directory, name, file, err);
}

/* `open` and `closed` are what the directory has under the file's two names (own_file.h). */
static nq_status put_unless_held(copier *c, const char *directory, const char *name, contents file, contents open,
                                 contents closed, nq_error *err)
{
    bool is_open = nq_is_open_name(name);
    contents same = is_open ? open : closed;
    if (begins_with(closed, file) || begins_with(same, file))
        return NQ_OK;
    if (same.data && !begins_with(file, same))
        return put_if_absent(c, directory,
                             nq_name_with_crc(nq_closed_name(name).text, nq_crc(0, file.data, file.bytes)).text, file,
                             err);
    NQ_TRY(put(c, directory, name, file, err));
    if (!is_open && begins_with(file, open)) /* its job has renamed it at the other site */
        return nq_remove(nq_path_of("%s/%s", directory, nq_open_name(name).text).text, err);
    return NQ_OK;
}

static nq_status copy_file(copier *c, const char *original, uint64_t most_bytes, const char *directory, nq_error *err)
{
    const char *name = strrchr(original, '/') + 1;
    nq_path closed_path = nq_closed_name(nq_path_of("%s/%s", directory, name).text);
    contents file = {0}, open = {0}, closed = {0};
    nq_status status = read_original(original, most_bytes, &file, err);
    if (status == NQ_OK)
        status = read_contents(nq_open_name(closed_path.text).text, &open, err);
    if (status == NQ_OK)
        status = read_contents(closed_path.text, &closed, err);
    if (status == NQ_OK)
        status = put_unless_held(c, directory, name, file, open, closed, err);
    free(file.data);
    free(open.data);
    free(closed.data);
    return status;
}

/* Also format 2's draw.txt goes among the draws, where it can lie beside another site's. */
static nq_status copy_draws(copier *c, nq_error *err)
{
    const nq_ledger *all = c->all;
    for (const nq_draw_file *file = all->draws; file < all->draws + all->draw_count; file++) {
        bool is_new = file->folder == c->folder;
        for (const nq_draw_file *earlier = all->draws; is_new && earlier < file; earlier++)
            is_new =
                !is_same_part(all, earlier->folder, file->folder) || !nq_draws_are_equal(&earlier->draw, &file->draw);
        if (is_new)
            NQ_TRY(copy_file(c, file->path, UINT64_MAX, nq_draws_path(c->to.text).text, err));
    }
    return NQ_OK;
}

/* Whether an earlier source has the same shard, with all of its recorded solutions. */
static bool is_held(const nq_ledger *all, const nq_shard_file *shard)
{
    for (const nq_shard_file *earlier = all->shards; earlier < shard; earlier++)
        if (earlier->rank == shard->rank && is_same_part(all, earlier->folder, shard->folder) &&
            !strcmp(earlier->job.text, shard->job.text) && earlier->recorded_bytes >= shard->recorded_bytes)
            return true;
    return !shard->recorded_bytes;
}

/* In the order of a job: an empty count file, then the solutions, and then their records (shard_damage.h). */
static nq_status copy_shards(copier *c, nq_error *err)
{
    const nq_ledger *all = c->all;
    for (const nq_count_file *file = all->files; file < all->files + all->file_count; file++)
        if (file->folder == c->folder)
            NQ_TRY(put_if_absent(c, nq_counts_path(c->to.text).text, file->name, (contents){0}, err));
    for (const nq_shard_file *shard = all->shards; shard < all->shards + all->shard_count; shard++) {
        if (shard->folder != c->folder || is_held(all, shard))
            continue;
        NQ_TRY(make_room(c, nq_solutions_path(c->to.text).text, err));
        NQ_TRY(nq_publish_copy(nq_shard_path(c->to.text, shard->rank, shard->job.text, all->manifest.shards).text,
                               nq_ledger_shard_path(all, shard).text, shard->recorded_bytes, err));
        c->copied++;
    }
    return NQ_OK;
}

static nq_status copy_log(const char *name, void *context, nq_error *err)
{
    copier *c = context;
    nq_path original = nq_job_log_path(c->all->folders[c->folder].path, name);
    return nq_is_job_log_name(name) ? copy_file(c, original.text, UINT64_MAX, nq_job_logs_path(c->to.text).text, err)
                                    : NQ_OK;
}

/* That of a part, if it holds. That of the top is written afresh. */
static nq_status copy_result(copier *c, const nq_folder *folder, nq_error *err)
{
    if (!folder->part.index || !folder->result.exists || !folder->sum.known ||
        nq_ledger_result_is_wrong(c->all, folder))
        return NQ_OK;
    nq_path original = nq_result_path(folder->path);
    contents file;
    NQ_TRY(read_contents(original.text, &file, err));
    nq_status status = file.data ? put_if_absent(c, c->to.text, strrchr(original.text, '/') + 1, file, err) : NQ_OK;
    free(file.data);
    return status;
}

static nq_status copy_folder(copier *c, nq_error *err)
{
    const nq_ledger *all = c->all;
    const nq_folder *folder = &all->folders[c->folder];
    c->to = nq_part_path(c->store->directory, folder->part);
    c->prepared = false;
    NQ_TRY(copy_draws(c, err));
    if (all->manifest.shards)
        NQ_TRY(copy_shards(c, err));
    for (uint32_t i = 0; i < all->file_count; i++)
        if (all->files[i].folder == c->folder && all->files[i].is_regular)
            NQ_TRY(copy_file(c, nq_ledger_file_path(all, i).text, all->files[i].bytes, nq_counts_path(c->to.text).text,
                             err));
    if (folder->has_logs)
        NQ_TRY(nq_each_entry(nq_job_logs_path(folder->path).text, copy_log, c, err));
    return copy_result(c, folder, err);
}

nq_status nq_copier_copy(const nq_ledger *all, const nq_store *store, size_t *copied, nq_error *err)
{
    copier c = {.all = all, .store = store};
    for (; c.folder < all->folder_count; c.folder++)
        if (all->folders[c.folder].source)
            NQ_TRY(copy_folder(&c, err));
    *copied = c.copied;
    return NQ_OK;
}
