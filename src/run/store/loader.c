#include "run/store/loader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "run/store/line.h"

/* The folder and the file that are being read are the last of the ledger's. */
typedef struct {
    nq_ledger *ledger;
    const atomic_bool *cancel;
    uint32_t run_id;
    uint64_t line;
} loader;

static uint32_t this_folder(const loader *l)
{
    return (uint32_t)l->ledger->folder_count - 1;
}

static uint32_t this_file(const loader *l)
{
    return (uint32_t)l->ledger->file_count - 1;
}

/* Consecutive lines nearly always have the same origin, and share it. */
static bool note_origin(nq_ledger *ledger, const nq_origin *origin)
{
    if (ledger->origin_count && !memcmp(&ledger->origins[ledger->origin_count - 1], origin, sizeof *origin))
        return true;
    if (!NQ_RESERVE(ledger->origins, ledger->origin_room, ledger->origin_count + 1))
        return false;
    ledger->origins[ledger->origin_count++] = *origin;
    return true;
}

static nq_status fail_stranger(const nq_ledger *ledger, uint32_t file, uint64_t line, nq_error *err)
{
    return nq_fail(err, NQ_ERR_INPUT, "%s, line %" PRIu64 " belongs to another run or part; move that file away",
                   nq_ledger_file_path(ledger, file).text, line);
}

static nq_status add_record(loader *l, nq_record_line *parsed, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    const nq_manifest *manifest = &ledger->manifest;
    nq_part part = ledger->folders[this_folder(l)].part;
    parsed->origin.part = part.index;
    if (nq_manifest_is_audit(manifest)) /* its records are held against its draw instead */
        part = (nq_part){0};
    if (parsed->run_id != l->run_id ||
        !nq_part_holds(part, manifest->units, manifest->block_units, parsed->record.units))
        return fail_stranger(ledger, this_file(l), l->line, err);
    if (!note_origin(ledger, &parsed->origin) ||
        !NQ_RESERVE(ledger->records, ledger->record_room, ledger->record_count + 1))
        return nq_fail_memory(err);
    ledger->files[this_file(l)].has_records = true;
    ledger->records[ledger->record_count++] =
        (nq_filed_record){parsed->record, l->line, this_file(l), (uint32_t)ledger->origin_count - 1};
    return NQ_OK;
}

static nq_status add_line(const char *line, size_t length, void *context, nq_error *err)
{
    loader *l = context;
    if (nq_cancelled(l->cancel))
        return NQ_STOPPED;
    l->line++;
    bool unterminated = l->ledger->files[this_file(l)].unterminated = line[length - 1] != '\n';
    length = nq_trim_line(&line, length);
    nq_record_line parsed;
    if (nq_record_parse(line, length, &parsed))
        return add_record(l, &parsed, err);
    nq_dropped dropped = {this_file(l), l->line, unterminated ? NQ_TORN : NQ_DAMAGED, 0};
    return length ? nq_ledger_drop(l->ledger, dropped, err) : NQ_OK;
}

static nq_status load_file(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    nq_ledger *ledger = l->ledger;
    if (!nq_is_count_file_name(name))
        return NQ_OK;
    if (nq_cancelled(l->cancel))
        return NQ_STOPPED;
    nq_path path = nq_count_file_path(nq_ledger_folder_path(ledger, this_folder(l)).text, name);
    nq_file_facts facts;
    NQ_TRY(nq_examine(path.text, &facts, err));
    if (!facts.regular)
        return NQ_OK; /* it holds no records; writing to it is what fails */
    char *copy = NQ_RESERVE(ledger->files, ledger->file_room, ledger->file_count + 1) ? strdup(name) : NULL;
    if (!copy)
        return nq_fail_memory(err);
    ledger->files[ledger->file_count++] = (nq_count_file){.name = copy, .folder = this_folder(l)};
    l->line = 0;
    return nq_each_line(path.text, add_line, l, err);
}

static nq_status measure_shard(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    nq_ledger *ledger = l->ledger;
    uint32_t rank;
    if (!nq_shard_name_parse(name, ledger->manifest.shards, &rank))
        return NQ_OK;
    if (nq_cancelled(l->cancel))
        return NQ_STOPPED;
    nq_file_facts facts;
    nq_path path = nq_ledger_shard_path(ledger, this_folder(l), rank);
    nq_error cause;
    if (nq_examine(path.text, &facts, &cause) != NQ_OK) /* a link that leads nowhere is damage, like a short shard */
        return errno == ENOENT
                   ? nq_fail(err, NQ_ERR_CHECK, "%s; until it is, each record of its rank points beyond the end of %s",
                             cause.message, path.text)
                   : nq_fail(err, NQ_ERR_SYSTEM, "%s", cause.message);
    if (!NQ_RESERVE(ledger->shards, ledger->shard_room, ledger->shard_count + 1))
        return nq_fail_memory(err);
    ledger->shards[ledger->shard_count++] =
        (nq_shard_file){.folder = this_folder(l), .rank = rank, .size_bytes = facts.size_bytes};
    return NQ_OK;
}

static int by_rank(const void *a, const void *b)
{
    return NQ_COMPARE(((const nq_shard_file *)a)->rank, ((const nq_shard_file *)b)->rank);
}

/* Drops those of the folder's records, which are the ledger's from `first` on, whose solutions are not there. */
static nq_status match_shards(nq_ledger *ledger, nq_folder *folder, size_t first, nq_error *err)
{
    folder->shard_count = ledger->shard_count - folder->first_shard;
    if (folder->shard_count)
        qsort(ledger->shards + folder->first_shard, folder->shard_count, sizeof *ledger->shards, by_rank);
    size_t kept = first;
    for (size_t i = first; i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        nq_shard_file *shard = nq_ledger_shard(ledger, filed);
        uint64_t end = filed->record.extent.bytes ? filed->record.extent.offset + filed->record.extent.bytes : 0;
        if (shard) {
            shard->has_records = true;
            shard->recorded_bytes = NQ_MAX(shard->recorded_bytes, end);
        }
        if (end <= (shard ? shard->size_bytes : 0)) {
            ledger->records[kept++] = *filed;
            continue;
        }
        folder->units_without_shard += shard ? 0 : nq_range_size(filed->record.units);
        nq_flaw flaw = shard ? NQ_SHARD_SHORT : NQ_SHARD_GONE;
        NQ_TRY(nq_ledger_drop(ledger, (nq_dropped){filed->file, filed->line, flaw, ledger->origins[filed->origin].rank},
                              err));
    }
    ledger->record_count = kept;
    return NQ_OK;
}

/* Reads the draw of an audit's folder, which must hold its records: the ledger's from `first` on. */
static nq_status match_draw(loader *l, size_t first, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    nq_folder *folder = &ledger->folders[this_folder(l)];
    nq_path path = nq_ledger_folder_path(ledger, this_folder(l));
    NQ_TRY(nq_draw_read(path.text, ledger->manifest.units, &folder->draw, err));
    const nq_ranges *drawn = &folder->draw.ranges;
    folder->units = drawn->units;
    if (this_folder(l))
        ledger->folders->units += drawn->units;
    if (first < ledger->record_count && !folder->draw.exists)
        return nq_fail(err, NQ_ERR_INPUT, "%s is missing; put it back, or begin the audit in a new directory",
                       nq_draw_path(path.text).text);
    for (size_t i = first; i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        nq_range units = filed->record.units;
        if (!drawn->count || nq_range_size(nq_range_overlap(units, drawn->items[nq_ranges_find(drawn, units.begin)])) <
                                 nq_range_size(units))
            return nq_fail(err, NQ_ERR_CHECK,
                           "%s, line %" PRIu64 " is not in %s: that is cut short, or the line is of another audit",
                           nq_ledger_file_path(ledger, filed->file).text, filed->line, nq_draw_path(path.text).text);
    }
    return NQ_OK;
}

/* Adds a folder with its result alone. */
static nq_status add_folder(loader *l, nq_part part, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    if (!NQ_RESERVE(ledger->folders, ledger->folder_room, ledger->folder_count + 1))
        return nq_fail_memory(err);
    nq_folder *folder = &ledger->folders[ledger->folder_count++];
    *folder = (nq_folder){.part = part, .first_file = ledger->file_count, .first_shard = ledger->shard_count};
    if (!nq_manifest_is_audit(&ledger->manifest))
        folder->units = nq_part_units(part, ledger->manifest.units, ledger->manifest.block_units);
    return nq_result_read(nq_ledger_folder_path(ledger, this_folder(l)).text, &folder->result, err);
}

/* A job writes a draw or solutions, then the records, then the result. Reading in the opposite order never finds one of
 * them without what came before it, even while the job goes on. */
static nq_status load_folder(loader *l, nq_part part, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    NQ_TRY(add_folder(l, part, err));
    nq_folder *folder = &ledger->folders[this_folder(l)];
    nq_path path = nq_ledger_folder_path(ledger, this_folder(l));
    size_t first_record = ledger->record_count;
    nq_file_facts facts;
    NQ_TRY(nq_examine(nq_counts_path(path.text).text, &facts, err));
    folder->has_counts = facts.exists;
    NQ_TRY(nq_each_entry(nq_counts_path(path.text).text, load_file, l, err));
    folder->file_count = ledger->file_count - folder->first_file;
    if (nq_manifest_is_audit(&ledger->manifest))
        return match_draw(l, first_record, err);
    if (!ledger->manifest.shards)
        return NQ_OK;
    NQ_TRY(nq_examine(nq_solutions_path(path.text).text, &facts, err));
    folder->has_solutions = facts.exists;
    NQ_TRY(nq_each_entry(nq_solutions_path(path.text).text, measure_shard, l, err));
    return match_shards(ledger, folder, first_record, err);
}

static nq_status load_part(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    nq_part part;
    if (!nq_part_name_parse(name, &part) || part.count != l->ledger->manifest.part.count)
        return NQ_OK;
    return nq_cancelled(l->cancel) ? NQ_STOPPED : load_folder(l, part, err);
}

static nq_status load(nq_ledger *ledger, const atomic_bool *cancel, nq_error *err)
{
    nq_part part = ledger->manifest.part;
    loader l = {.ledger = ledger, .cancel = cancel, .run_id = nq_manifest_id(&ledger->manifest)};
    if (nq_part_is_top(part)) {
        NQ_TRY(add_folder(&l, part, err));
        NQ_TRY(nq_each_entry(ledger->directory.text, load_part, &l, err));
    } else {
        NQ_TRY(load_folder(&l, part, err));
    }
    return nq_ledger_add_up(ledger, cancel, err);
}

nq_status nq_ledger_load(nq_ledger *ledger, const char *directory, const nq_manifest *manifest,
                         const atomic_bool *cancel, nq_error *err)
{
    *ledger = (nq_ledger){.directory = nq_path_of("%s", directory), .manifest = *manifest};
    return load(ledger, cancel, err);
}

nq_status nq_ledger_load_folder(nq_ledger *ledger, const char *folder, const nq_manifest *manifest,
                                const atomic_bool *cancel, nq_error *err)
{
    *ledger = (nq_ledger){.directory = nq_path_of("%s", folder), .is_folder = true, .manifest = *manifest};
    return load(ledger, cancel, err);
}
