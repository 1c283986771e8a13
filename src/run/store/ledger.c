#include "run/store/ledger.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "base/text.h"

enum { CACHED_RECORDS = 256 };

typedef struct {
    nq_ledger *ledger;
    uint32_t run_id;
    nq_part part;
    uint64_t shard_bytes; /* of the shard that the latest record, of this file and origin, points into */
    uint32_t shard_file, shard_origin;
} loader;

nq_path nq_ledger_file_path(const nq_ledger *ledger, uint32_t file)
{
    const nq_count_file *f = &ledger->files[file];
    return nq_count_file_path(nq_part_path(ledger->directory.text, f->part).text, f->name);
}

nq_piece_address nq_ledger_piece(const nq_ledger *ledger, const nq_filed_record *filed)
{
    const nq_manifest *m = &ledger->manifest;
    nq_path folder = nq_part_path(ledger->directory.text, ledger->files[filed->file].part);
    return (nq_piece_address){nq_shard_path(folder.text, ledger->origins[filed->origin].rank, m->shards), m->shards,
                              filed->record.extent, m->problem.board.n, filed->record.count};
}

nq_error nq_ledger_name_record(const nq_ledger *ledger, const nq_filed_record *filed)
{
    const nq_origin *origin = &ledger->origins[filed->origin];
    nq_error out;
    nq_error_set(&out, 0, "units %" PRIu64 "..%" PRIu64 " of rank %" PRIu32 " on host %s (%s, line %" PRIu64 ")",
                 filed->record.units.begin, filed->record.units.end - 1, origin->rank, origin->host,
                 nq_ledger_file_path(ledger, filed->file).text, filed->line);
    return out;
}

nq_error nq_ledger_describe(const nq_ledger *ledger, const nq_dropped *dropped)
{
    static const char *const flaws[] = {"is cut short", "fails its CRC", "repeats units of another record",
                                        "has lost its solutions, as its shard is missing or short"};
    nq_error out;
    nq_error_set(&out, 0, "%s, line %" PRIu64 " %s", nq_ledger_file_path(ledger, dropped->file).text, dropped->line,
                 flaws[dropped->flaw]);
    return out;
}

static nq_status drop(nq_ledger *ledger, const nq_filed_record *filed, nq_flaw flaw, nq_error *err)
{
    if (!NQ_RESERVE(ledger->dropped, ledger->dropped_room, ledger->dropped_count + 1))
        return nq_fail_memory(err);
    ledger->dropped[ledger->dropped_count++] = (nq_dropped){filed->file, filed->line, flaw};
    return NQ_OK;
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

/* A live job's shard may have grown since its size was last read. */
static bool has_solutions(loader *l, const nq_filed_record *filed)
{
    nq_extent extent = filed->record.extent;
    if (filed->file != l->shard_file || filed->origin != l->shard_origin)
        l->shard_bytes = 0;
    l->shard_file = filed->file;
    l->shard_origin = filed->origin;
    struct stat shard;
    if (extent.offset + extent.bytes > l->shard_bytes && !stat(nq_ledger_piece(l->ledger, filed).shard.text, &shard))
        l->shard_bytes = shard.st_size;
    return !extent.bytes || extent.offset + extent.bytes <= l->shard_bytes;
}

static nq_status add_record(loader *l, const nq_record_line *parsed, nq_filed_record filed, nq_error *err)
{
    nq_ledger *ledger = l->ledger;
    const nq_manifest *manifest = &ledger->manifest;
    if (parsed->run_id != l->run_id ||
        !nq_part_holds(l->part, manifest->units, manifest->block_units, parsed->record.units))
        return nq_fail(err, NQ_ERR_INPUT, "%s, line %" PRIu64 " belongs to another run or part; move that file away",
                       nq_ledger_file_path(ledger, filed.file).text, filed.line);
    if (!note_origin(ledger, &parsed->origin) ||
        !NQ_RESERVE(ledger->records, ledger->record_room, ledger->record_count + 1))
        return nq_fail_memory(err);
    filed.record = parsed->record;
    filed.origin = (uint32_t)ledger->origin_count - 1;
    if (!has_solutions(l, &filed))
        return drop(ledger, &filed, NQ_WITHOUT_SOLUTIONS, err);
    ledger->records[ledger->record_count++] = filed;
    return NQ_OK;
}

static nq_status add_line(loader *l, const char *line, size_t length, nq_filed_record filed, nq_error *err)
{
    bool unterminated = l->ledger->files[filed.file].unterminated = line[length - 1] != '\n';
    while (length && line[length - 1] && strchr(" \r\n", line[length - 1]))
        length--;
    if (length >= 3 && !memcmp(line, NQ_BYTE_ORDER_MARK, 3)) {
        line += 3;
        length -= 3;
    }
    nq_record_line parsed;
    if (nq_record_parse(line, length, &parsed))
        return add_record(l, &parsed, filed, err);
    return length ? drop(l->ledger, &filed, unterminated ? NQ_TORN : NQ_DAMAGED, err) : NQ_OK;
}

static nq_status read_lines(loader *l, uint32_t file, nq_error *err)
{
    nq_path path = nq_ledger_file_path(l->ledger, file);
    struct stat about;
    if (stat(path.text, &about) || !S_ISREG(about.st_mode))
        return NQ_OK; /* it holds no records; writing to it is what fails */
    FILE *stream = fopen(path.text, "re");
    if (!stream)
        return nq_fail_errno(err, "cannot read %s", path.text);
    nq_status status = NQ_OK;
    char *line = NULL;
    size_t room = 0;
    nq_filed_record filed = {.file = file, .line = 1};
    for (ssize_t length; status == NQ_OK && !feof(stream) && (length = getline(&line, &room, stream)) > 0; filed.line++)
        status = add_line(l, line, length, filed, err);
    if (status == NQ_OK && !feof(stream))
        status = nq_fail_errno(err, "cannot read %s", path.text);
    free(line);
    fclose(stream);
    return status;
}

static nq_status load_file(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    nq_ledger *ledger = l->ledger;
    if (!nq_is_count_file_name(name))
        return NQ_OK;
    if (!NQ_RESERVE(ledger->files, ledger->file_room, ledger->file_count + 1))
        return nq_fail_memory(err);
    char *copy = strdup(name);
    if (!copy)
        return nq_fail_memory(err);
    ledger->files[ledger->file_count++] = (nq_count_file){.name = copy, .part = l->part};
    return read_lines(l, (uint32_t)ledger->file_count - 1, err);
}

static nq_status load_folder(loader *l, nq_error *err)
{
    nq_path folder = nq_part_path(l->ledger->directory.text, l->part);
    return nq_each_entry(nq_counts_path(folder.text).text, load_file, l, err);
}

static nq_status load_part(const char *name, void *context, nq_error *err)
{
    loader *l = context;
    return nq_part_name_parse(name, &l->part) && l->part.count == l->ledger->manifest.part.count ? load_folder(l, err)
                                                                                                 : NQ_OK;
}

static int by_units(const void *a, const void *b)
{
    const nq_filed_record *x = a, *y = b;
    if (x->record.units.begin != y->record.units.begin)
        return NQ_COMPARE(x->record.units.begin, y->record.units.begin);
    if (x->record.units.end != y->record.units.end)
        return NQ_COMPARE(y->record.units.end, x->record.units.end);
    return x->file != y->file ? NQ_COMPARE(x->file, y->file) : NQ_COMPARE(x->line, y->line);
}

/* Sorts records that begin within `units`. qsort jumps about in memory, so it gets only pieces that fit the cache:
 * larger ones are halved by their units first. */
static void sort_records(nq_filed_record *records, size_t count, nq_range units)
{
    if (count <= CACHED_RECORDS || nq_range_size(units) < 2) {
        qsort(records, count, sizeof *records, by_units);
        return;
    }
    uint64_t middle = units.begin + nq_range_size(units) / 2;
    size_t low = 0;
    for (size_t i = 0; i < count; i++)
        if (records[i].record.units.begin < middle) {
            nq_filed_record filed = records[i];
            records[i] = records[low];
            records[low++] = filed;
        }
    sort_records(records, low, (nq_range){units.begin, middle});
    sort_records(records + low, count - low, (nq_range){middle, units.end});
}

static int by_place(const void *a, const void *b)
{
    const nq_dropped *x = a, *y = b;
    return x->file != y->file ? NQ_COMPARE(x->file, y->file) : NQ_COMPARE(x->line, y->line);
}

static nq_status fail_conflict(const nq_ledger *ledger, const nq_filed_record *a, const nq_filed_record *b,
                               nq_error *err)
{
    return nq_fail(err, NQ_ERR_CHECK,
                   "units %" PRIu64 "..%" PRIu64 " count %s in %s, line %" PRIu64 ", but %s in %s, line %" PRIu64
                   "; delete both lines to count them again",
                   a->record.units.begin, a->record.units.end - 1, nq_decimal(a->record.count).text,
                   nq_ledger_file_path(ledger, a->file).text, a->line, nq_decimal(b->record.count).text,
                   nq_ledger_file_path(ledger, b->file).text, b->line);
}

static nq_status add_up(nq_ledger *ledger, nq_error *err)
{
    if (ledger->records)
        sort_records(ledger->records, ledger->record_count, (nq_range){0, ledger->manifest.units});
    size_t kept = 0;
    for (size_t i = 0; ledger->records && i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i], *last = kept ? &ledger->records[kept - 1] : NULL;
        if (!last || last->record.units.end <= filed->record.units.begin) {
            ledger->units_done += nq_range_size(filed->record.units);
            ledger->total += filed->record.count;
            ledger->records[kept++] = *filed;
            continue;
        }
        if (!memcmp(&last->record.units, &filed->record.units, sizeof(nq_range)) &&
            last->record.count != filed->record.count)
            return fail_conflict(ledger, last, filed, err);
        NQ_TRY(drop(ledger, filed, NQ_REPEATED, err));
    }
    ledger->record_count = kept;
    if (ledger->dropped_count)
        qsort(ledger->dropped, ledger->dropped_count, sizeof *ledger->dropped, by_place);
    return NQ_OK;
}

nq_status nq_ledger_load(nq_ledger *ledger, const char *directory, const nq_manifest *manifest, nq_error *err)
{
    *ledger = (nq_ledger){.directory = nq_path_of("%s", directory), .manifest = *manifest};
    loader l = {.ledger = ledger, .run_id = nq_manifest_id(manifest), .part = manifest->part};
    bool all_parts = manifest->part.count && !manifest->part.index;
    NQ_TRY(all_parts ? nq_each_entry(directory, load_part, &l, err) : load_folder(&l, err));
    return add_up(ledger, err);
}

void nq_ledger_free(nq_ledger *ledger)
{
    for (size_t i = 0; i < ledger->file_count; i++)
        free(ledger->files[i].name);
    free(ledger->files);
    free(ledger->records);
    free(ledger->origins);
    free(ledger->dropped);
    *ledger = (nq_ledger){0};
}

uint64_t nq_ledger_units(const nq_ledger *ledger)
{
    return nq_part_units(ledger->manifest.part, ledger->manifest.units, ledger->manifest.block_units);
}

bool nq_ledger_missing(const nq_ledger *ledger, nq_ranges *missing)
{
    const nq_manifest *manifest = &ledger->manifest;
    size_t next = 0;
    for (uint64_t i = 0;; i++) {
        nq_range rest = nq_part_range(manifest->part, manifest->units, manifest->block_units, i);
        if (!nq_range_size(rest))
            return true;
        for (; next < ledger->record_count && ledger->records[next].record.units.end <= rest.end; next++) {
            if (!nq_ranges_add(missing, (nq_range){rest.begin, ledger->records[next].record.units.begin}))
                return false;
            rest.begin = ledger->records[next].record.units.end;
        }
        if (!nq_ranges_add(missing, rest))
            return false;
    }
}
