#include "store/loader.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/name_index.h"
#include "base/text.h"
#include "os/launch.h"
#include "os/parallel.h"
#include "store/overlaps.h"
#include "store/own_file.h"
#include "store/record_line.h"

/* A job writes a draw or solutions, then the records, then the result. This reads in the opposite order, so it never
 * finds one of them without what came before it, even while jobs go on. */
typedef struct {
    nq_ledger *ledger;
    const atomic_bool *cancel;
    uint32_t run_id;
    uint32_t folder; /* whose entries are being listed */
    const nq_source *sources;
    uint32_t source;
    pthread_mutex_t mutex; /* guards the ledger's records, origins and dropped lines while count files are read */
    nq_name_index origin_by_name; /* the index of each */
} loader;

/* Reads one count file. */
typedef struct {
    loader *l;
    uint32_t file, line;
} file_reader;

static const char *folder_path(const loader *l)
{
    return l->ledger->folders[l->folder].path;
}

static bool find_origin(loader *l, const nq_origin *origin, uint32_t *index)
{
    nq_ledger *ledger = l->ledger;
    char name[NQ_HOST_CHARS + NQ_KERNEL_CHARS];
    size_t bytes = stpcpy(stpcpy(stpcpy(name, origin->host), "\t"), origin->kernel) - name, number;
    if (!NQ_RESERVE(ledger->origins, ledger->origin_room, ledger->origin_count + 1) ||
        !nq_name_index_find(&l->origin_by_name, name, bytes, &number))
        return false;
    if (number == ledger->origin_count) {
        ledger->origins[ledger->origin_count] = *origin;
        ledger->origins[ledger->origin_count++].rank = 0;
    }
    *index = (uint32_t)number;
    return true;
}

static nq_status add_record(const file_reader *r, const nq_record_line *parsed, nq_error *err)
{
    nq_ledger *ledger = r->l->ledger;
    const nq_manifest *manifest = &ledger->manifest;
    const nq_record *record = &parsed->record;
    nq_count_file *file = &ledger->files[r->file];
    nq_part part = nq_manifest_is_audit(manifest) ? (nq_part){0} : ledger->folders[file->folder].part;
    if (parsed->run_id != r->l->run_id || !nq_part_holds(part, manifest->units, manifest->block_units, record->units))
        return nq_fail(err, NQ_ERR_INPUT, "%s, line %" PRIu32 " belongs to another run or part; move that file away",
                       nq_ledger_file_path(ledger, r->file).text, r->line);
    uint32_t origin;
    if (!find_origin(r->l, &parsed->origin, &origin) ||
        !NQ_RESERVE(ledger->records, ledger->record_room, ledger->record_count + 1) ||
        (manifest->shards && !NQ_RESERVE(file->extents, file->extent_room, r->line)))
        return nq_fail_memory(err);
    if (manifest->shards)
        file->extents[r->line - 1] = record->extent;
    file->has_records = true;
    file->latest_s = record->finished_at_s;
    ledger->records[ledger->record_count++] = (nq_filed_record){record->units,
                                                                record->count,
                                                                record->finished_at_s,
                                                                record->seconds,
                                                                record->cpu_s,
                                                                r->file,
                                                                r->line,
                                                                origin,
                                                                parsed->origin.rank & (NQ_MAX_RANKS - 1),
                                                                record->thread & (NQ_MAX_THREADS - 1)};
    return NQ_OK;
}

static nq_status add_line(const char *line, size_t length, void *context, nq_error *err)
{
    file_reader *r = context;
    if (nq_cancelled(r->l->cancel))
        return NQ_STOPPED;
    nq_count_file *file = &r->l->ledger->files[r->file];
    bool whole = line[length - 1] == '\n';
    r->line++;
    file->bytes += length;
    file->line_bytes += whole ? length : 0;
    if (!(length = nq_trim_line(&line, length)))
        return NQ_OK;
    nq_record_line parsed;
    bool valid = nq_record_parse(line, length, &parsed);
    pthread_mutex_lock(&r->l->mutex);
    nq_status status =
        valid ? add_record(r, &parsed, err)
              : nq_ledger_drop(r->l->ledger, (nq_dropped){r->file, r->line, whole ? NQ_DAMAGED : NQ_TORN, 0}, err);
    pthread_mutex_unlock(&r->l->mutex);
    return status;
}

static nq_status read_count_file(size_t index, void *context, nq_error *err)
{
    file_reader r = {context, (uint32_t)index, 0};
    nq_path path = nq_ledger_file_path(r.l->ledger, r.file);
    if (nq_cancelled(r.l->cancel))
        return NQ_STOPPED;
    nq_file_facts facts;
    NQ_TRY(nq_examine(path.text, &facts, err));
    if (!facts.exists && nq_is_open_name(path.text))
        NQ_TRY(nq_examine(nq_closed_name(path.text).text, &facts, err));
    r.l->ledger->files[index].is_regular = facts.regular;
    return facts.regular ? nq_each_line_of_job(path.text, 0, add_line, &r, err) : NQ_OK;
}

static nq_status list_count_file(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    nq_ledger *ledger = l->ledger;
    if (!nq_is_count_file_name(name))
        return NQ_OK;
    char *copy = NQ_RESERVE(ledger->files, ledger->file_room, ledger->file_count + 1) ? strdup(name) : NULL;
    if (!copy)
        return nq_fail_memory(err);
    ledger->files[ledger->file_count++] =
        (nq_count_file){.name = copy, .folder = l->folder, .job = nq_job_in_name(name)};
    return NQ_OK;
}

static nq_status list_shard(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    nq_ledger *ledger = l->ledger;
    nq_shard_file shard = {.folder = l->folder, .job = nq_job_in_name(name)};
    if (!nq_shard_name_parse(name, ledger->manifest.shards, &shard.rank))
        return NQ_OK;
    if (!NQ_RESERVE(ledger->shards, ledger->shard_room, ledger->shard_count + 1))
        return nq_fail_memory(err);
    ledger->shards[ledger->shard_count++] = shard;
    return NQ_OK;
}

static nq_status measure_shard(size_t index, void *context, nq_error *err)
{
    const loader *l = context;
    nq_shard_file *shard = &l->ledger->shards[index];
    nq_path path = nq_ledger_shard_path(l->ledger, shard);
    nq_file_facts facts;
    nq_error cause;
    if (nq_examine(path.text, &facts, &cause) != NQ_OK) /* a link that leads nowhere is damage, like a short shard */
        return errno == ENOENT
                   ? nq_fail(err, NQ_ERR_CHECK, "%s; until it is, each record of its rank points beyond the end of %s",
                             cause.message, path.text)
                   : nq_fail(err, NQ_ERR_SYSTEM, "%s", cause.message);
    shard->size_bytes = facts.size_bytes;
    return nq_cancelled(l->cancel) ? NQ_STOPPED : NQ_OK;
}

/* Drops the records whose solutions are not there. */
static nq_status match_shards(nq_ledger *ledger, nq_error *err)
{
    if (ledger->shard_count)
        qsort(ledger->shards, ledger->shard_count, sizeof *ledger->shards, nq_shard_file_order);
    size_t kept = 0;
    for (size_t i = 0; i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        const nq_count_file *file = &ledger->files[filed->file];
        nq_shard_file *shard = nq_ledger_shard(ledger, filed);
        nq_extent extent = file->extents[filed->line - 1];
        uint64_t end = extent.bytes ? extent.offset + extent.bytes : 0;
        if (shard) {
            shard->has_records = true;
            shard->recorded_bytes = NQ_MAX(shard->recorded_bytes, end);
        }
        if (end <= (shard ? shard->size_bytes : 0)) {
            ledger->records[kept++] = *filed;
            continue;
        }
        ledger->folders[file->folder].units_without_shard += shard ? 0 : nq_range_size(filed->units);
        NQ_TRY(nq_ledger_drop(
            ledger, (nq_dropped){filed->file, filed->line, shard ? NQ_SHARD_SHORT : NQ_SHARD_GONE, filed->rank}, err));
    }
    ledger->record_count = kept;
    return NQ_OK;
}

static nq_status read_shards(loader *l, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    for (l->folder = 0; l->folder < ledger->folder_count; l->folder++) {
        nq_path solutions = nq_solutions_path(folder_path(l));
        NQ_TRY(nq_exists(solutions.text, &ledger->folders[l->folder].has_solutions, err));
        NQ_TRY(nq_each_entry(solutions.text, list_shard, l, err));
    }
    NQ_TRY(nq_in_parallel(ledger->shard_count, measure_shard, l, err));
    return match_shards(ledger, err);
}

static nq_status read_draw(loader *l, const char *path, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    char *copy = NQ_RESERVE(ledger->draws, ledger->draw_room, ledger->draw_count + 1) ? strdup(path) : NULL;
    if (!copy)
        return nq_fail_memory(err);
    nq_draw_file *file = &ledger->draws[ledger->draw_count++];
    *file = (nq_draw_file){.path = copy, .folder = l->folder};
    ledger->folders[l->folder].has_draw = true;
    return nq_draw_read(path, &ledger->manifest, ledger->folders[l->folder].part, &file->draw, err);
}

static nq_status read_listed_draw(const char *name, void *context, nq_error *err)
{
    return nq_is_draw_name(name) ? read_draw(context, nq_draw_path(folder_path(context), name).text, err) : NQ_OK;
}

/* Format 2 has one draw in a folder, with no CRC. But it holds the folder's records, and has as many as the sample
 * asks for, or else all. Parts may share out one sample, so that can only be judged of all of them together. */
static nq_status check_format_2_draws(const nq_ledger *ledger, const nq_ranges *drawn, nq_error *err)
{
    const nq_manifest *m = &ledger->manifest;
    for (const nq_filed_record *filed = ledger->records; filed < ledger->records + ledger->record_count; filed++)
        if (!ledger->files[filed->file].job.text[0] && !nq_ranges_hold(drawn, filed->units))
            return nq_fail(err, NQ_ERR_CHECK,
                           "%s, line %" PRIu32 " is in no draw: draw.txt is cut short, or the line is of another audit",
                           nq_ledger_file_path(ledger, filed->file).text, filed->line);
    const nq_draw_file *shortest = NULL;
    uint64_t draws = 0, records = 0, undrawn = 0;
    for (const nq_draw_file *file = ledger->draws; file < ledger->draws + ledger->draw_count; file++)
        if (!file->draw.has_crc) {
            draws++;
            records += file->draw.drawn.count;
            undrawn += file->draw.eligible.units - file->draw.drawn.units;
            shortest = shortest && shortest->draw.drawn.count <= file->draw.drawn.count ? shortest : file;
        }
    if (!shortest || draws < ledger->folders[shortest->folder].part.count || records >= m->audit.sample || !undrawn)
        return NQ_OK;
    return nq_fail(err, NQ_ERR_CHECK,
                   "%s is cut short: it has %zu record%s, fewer than its sample; restore it, or begin the audit in a "
                   "new directory",
                   shortest->path, shortest->draw.drawn.count, nq_plural(shortest->draw.drawn.count));
}

/* An audit wants the drawn records that begin in its parts. */
static nq_status read_draws(loader *l, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    for (l->folder = 0; l->folder < ledger->folder_count; l->folder++) {
        nq_path only = nq_format_2_draw_path(folder_path(l));
        bool exists;
        NQ_TRY(nq_exists(only.text, &exists, err));
        if (exists)
            NQ_TRY(read_draw(l, only.text, err));
        NQ_TRY(nq_each_entry(nq_draws_path(folder_path(l)).text, read_listed_draw, l, err));
    }
    if (ledger->record_count && !ledger->draw_count)
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s has records, but no draw; put it back, or begin the audit in a new directory",
                       ledger->directory.text);
    for (const nq_draw_file *file = ledger->draws; file < ledger->draws + ledger->draw_count; file++)
        for (size_t i = 0; i < file->draw.drawn.count; i++)
            if (!nq_ranges_add(&ledger->wanted, file->draw.drawn.items[i]))
                return nq_fail_memory(err);
    nq_ranges *wanted = &ledger->wanted;
    nq_ranges_tidy(wanted, false);
    NQ_TRY(check_format_2_draws(ledger, wanted, err));
    for (size_t i = 0; i < wanted->count; i++)
        if (!nq_manifest_parts_hold(&ledger->manifest, wanted->items[i].begin))
            wanted->items[i].end = wanted->items[i].begin;
    nq_ranges_tidy(wanted, false);
    return NQ_OK;
}

static nq_status add_folder(loader *l, const char *path, nq_part part, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    char *copy = NQ_RESERVE(ledger->folders, ledger->folder_room, ledger->folder_count + 1) ? strdup(path) : NULL;
    if (!copy)
        return nq_fail_memory(err);
    l->folder = (uint32_t)ledger->folder_count++;
    nq_folder *folder = &ledger->folders[l->folder];
    *folder = (nq_folder){.path = copy, .source = l->source, .part = part};
    NQ_TRY(nq_result_read(path, &folder->result, err));
    folder->has_logs = !nq_is_no_directory(nq_job_logs_path(path).text);
    NQ_TRY(nq_exists(nq_counts_path(path).text, &folder->has_counts, err));
    return nq_each_entry(nq_counts_path(path).text, list_count_file, l, err);
}

bool nq_folder_matters(const nq_manifest *manifest, nq_part part)
{
    return part.count != manifest->parts.count || nq_parts_include(&manifest->parts, part.index);
}

static nq_status add_part(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    nq_part part;
    if (!nq_part_name_parse(name, &part) || !nq_folder_matters(&l->ledger->manifest, part))
        return NQ_OK;
    return nq_cancelled(l->cancel) ? NQ_STOPPED
                                   : add_folder(l, nq_part_path(l->sources[l->source].directory, part).text, part, err);
}

static int by_place(const void *a, const void *b)
{
    const nq_dropped *x = a, *y = b;
    return x->file != y->file ? NQ_COMPARE(x->file, y->file) : NQ_COMPARE(x->line, y->line);
}

static void sum_folders(nq_ledger *ledger)
{
    const nq_parts *parts = &ledger->manifest.parts;
    for (nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++) {
        folder->is_summed = !parts->chosen.count || (folder->part.index && folder->part.count == parts->count);
        if (folder->is_summed)
            folder->sum = nq_ledger_part_sum(ledger, folder->part);
        if (folder > ledger->folders)
            ledger->folders->units_without_shard += folder->units_without_shard;
    }
}

static nq_status load(loader *l, size_t count, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    for (; l->source < count; l->source++) {
        const nq_source *source = &l->sources[l->source];
        NQ_TRY(add_folder(l, source->directory, source->part.index ? source->part : (nq_part){0}, err));
        if (!source->part.index)
            NQ_TRY(nq_each_entry(source->directory, add_part, l, err));
    }
    NQ_TRY(nq_in_parallel(ledger->file_count, read_count_file, l, err));
    if (ledger->manifest.shards)
        NQ_TRY(read_shards(l, err));
    if (nq_manifest_is_audit(&ledger->manifest))
        NQ_TRY(read_draws(l, err));
    else if (!nq_manifest_chosen_units(&ledger->manifest, &ledger->wanted))
        return nq_fail_memory(err);
    NQ_TRY(nq_overlaps_resolve(ledger, l->cancel, err));
    if (ledger->dropped_count)
        qsort(ledger->dropped, ledger->dropped_count, sizeof *ledger->dropped, by_place);
    sum_folders(ledger);
    return NQ_OK;
}

nq_status nq_ledger_load_all(nq_ledger *ledger, const nq_source *sources, size_t count, const nq_manifest *manifest,
                             const atomic_bool *cancel, nq_error *err)
{
    *ledger = (nq_ledger){.directory = nq_path_of("%s", sources->directory), .manifest = *manifest};
    loader l = {.ledger = ledger,
                .cancel = cancel,
                .sources = sources,
                .run_id = nq_manifest_id(manifest),
                .mutex = PTHREAD_MUTEX_INITIALIZER};
    nq_status status = load(&l, count, err);
    nq_name_index_free(&l.origin_by_name);
    pthread_mutex_destroy(&l.mutex);
    return status;
}

nq_status nq_ledger_load(nq_ledger *ledger, const char *directory, const nq_manifest *manifest,
                         const atomic_bool *cancel, nq_error *err)
{
    return nq_ledger_load_all(ledger, &(nq_source){.directory = directory}, 1, manifest, cancel, err);
}
