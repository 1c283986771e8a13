#include "run/store/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

enum { CACHED_RECORDS = 256 };

nq_path nq_ledger_folder_path(const nq_ledger *ledger, uint32_t folder)
{
    return ledger->is_folder ? ledger->directory : nq_part_path(ledger->directory.text, ledger->folders[folder].part);
}

nq_path nq_ledger_file_path(const nq_ledger *ledger, uint32_t file)
{
    return nq_count_file_path(nq_ledger_folder_path(ledger, ledger->files[file].folder).text, ledger->files[file].name);
}

nq_path nq_ledger_shard_path(const nq_ledger *ledger, uint32_t folder, uint32_t rank)
{
    return nq_shard_path(nq_ledger_folder_path(ledger, folder).text, rank, ledger->manifest.shards);
}

nq_piece_address nq_ledger_piece(const nq_ledger *ledger, const nq_filed_record *filed)
{
    nq_path shard =
        nq_ledger_shard_path(ledger, ledger->files[filed->file].folder, ledger->origins[filed->origin].rank);
    return (nq_piece_address){shard, ledger->manifest.shards, filed->record.extent, ledger->manifest.problem.board.n,
                              filed->record.count};
}

static int rank_against_shard(const void *rank, const void *shard)
{
    return NQ_COMPARE(*(const uint32_t *)rank, ((const nq_shard_file *)shard)->rank);
}

nq_shard_file *nq_ledger_shard(const nq_ledger *ledger, const nq_filed_record *filed)
{
    const nq_folder *folder = &ledger->folders[ledger->files[filed->file].folder];
    if (!folder->shard_count)
        return NULL;
    return bsearch(&ledger->origins[filed->origin].rank, ledger->shards + folder->first_shard, folder->shard_count,
                   sizeof *ledger->shards, rank_against_shard);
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
    static const char *const flaws[] = {[NQ_TORN] = "is cut short",
                                        [NQ_DAMAGED] = "fails its CRC",
                                        [NQ_REPEATED] = "repeats units of another record",
                                        [NQ_SHARD_GONE] = "has lost its solutions, as there is no ",
                                        [NQ_SHARD_SHORT] = "has lost its solutions, as it points beyond the end of "};
    nq_path shard = {""};
    if (dropped->flaw == NQ_SHARD_GONE || dropped->flaw == NQ_SHARD_SHORT)
        shard = nq_ledger_shard_path(ledger, ledger->files[dropped->file].folder, dropped->rank);
    nq_error out;
    nq_error_set(&out, 0, "%s, line %" PRIu64 " %s%s", nq_ledger_file_path(ledger, dropped->file).text, dropped->line,
                 flaws[dropped->flaw], shard.text);
    return out;
}

nq_error nq_ledger_describe_result(const nq_ledger *ledger, uint32_t folder)
{
    const nq_folder *f = &ledger->folders[folder];
    nq_path path = nq_result_path(nq_ledger_folder_path(ledger, folder).text);
    nq_error out;
    if (f->result.readable)
        nq_error_set(&out, 0, "%s says %s, but the records add up to %s", path.text, nq_decimal(f->result.count).text,
                     nq_decimal(f->total).text);
    else
        nq_error_set(&out, 0, "%s is damaged", path.text);
    return out;
}

nq_status nq_ledger_drop(nq_ledger *ledger, nq_dropped dropped, nq_error *err)
{
    if (!NQ_RESERVE(ledger->dropped, ledger->dropped_room, ledger->dropped_count + 1))
        return nq_fail_memory(err);
    ledger->dropped[ledger->dropped_count++] = dropped;
    return NQ_OK;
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

/* Sorts records that begin within `units`. qsort jumps about in memory, so it gets only lists that fit the cache:
 * larger ones are halved by their units first. */
static void sort_records(nq_filed_record *records, size_t count, nq_range units, const atomic_bool *cancel)
{
    if (count <= CACHED_RECORDS || nq_range_size(units) < 2) {
        qsort(records, count, sizeof *records, by_units);
        return;
    }
    if (nq_cancelled(cancel))
        return;
    uint64_t middle = units.begin + nq_range_size(units) / 2;
    size_t low = 0;
    for (size_t i = 0; i < count; i++)
        if (records[i].record.units.begin < middle) {
            nq_filed_record filed = records[i];
            records[i] = records[low];
            records[low++] = filed;
        }
    sort_records(records, low, (nq_range){units.begin, middle}, cancel);
    sort_records(records + low, count - low, (nq_range){middle, units.end}, cancel);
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

static void add_to_sums(nq_ledger *ledger, const nq_filed_record *filed)
{
    nq_folder *folder = &ledger->folders[ledger->files[filed->file].folder];
    folder->units_done += nq_range_size(filed->record.units);
    folder->total += filed->record.count;
    ledger->units_done += nq_range_size(filed->record.units);
    ledger->total += filed->record.count;
}

nq_status nq_ledger_add_up(nq_ledger *ledger, const atomic_bool *cancel, nq_error *err)
{
    if (ledger->records)
        sort_records(ledger->records, ledger->record_count, (nq_range){0, ledger->manifest.units}, cancel);
    size_t kept = 0;
    for (size_t i = 0; ledger->records && i < ledger->record_count; i++) {
        if (nq_cancelled(cancel))
            return NQ_STOPPED; /* the sort may have given up too */
        const nq_filed_record *filed = &ledger->records[i], *last = kept ? &ledger->records[kept - 1] : NULL;
        if (!last || last->record.units.end <= filed->record.units.begin) {
            add_to_sums(ledger, filed);
            ledger->records[kept++] = *filed;
            continue;
        }
        if (!memcmp(&last->record.units, &filed->record.units, sizeof(nq_range)) &&
            last->record.count != filed->record.count)
            return fail_conflict(ledger, last, filed, err);
        NQ_TRY(nq_ledger_drop(ledger, (nq_dropped){filed->file, filed->line, NQ_REPEATED, 0}, err));
    }
    ledger->record_count = kept;
    ledger->folders[0].units_done = ledger->units_done;
    ledger->folders[0].total = ledger->total;
    if (ledger->dropped_count)
        qsort(ledger->dropped, ledger->dropped_count, sizeof *ledger->dropped, by_place);
    return NQ_OK;
}

void nq_ledger_free(nq_ledger *ledger)
{
    for (size_t i = 0; i < ledger->file_count; i++)
        free(ledger->files[i].name);
    for (size_t i = 0; i < ledger->folder_count; i++)
        nq_ranges_free(&ledger->folders[i].draw.ranges);
    free(ledger->folders);
    free(ledger->files);
    free(ledger->shards);
    free(ledger->records);
    free(ledger->origins);
    free(ledger->dropped);
    *ledger = (nq_ledger){0};
}

uint64_t nq_ledger_units(const nq_ledger *ledger)
{
    return ledger->folders->units;
}

uint64_t nq_ledger_wanted_units(const nq_ledger *ledger)
{
    const nq_manifest *manifest = &ledger->manifest;
    return nq_manifest_is_audit(manifest)
               ? nq_ledger_units(ledger)
               : nq_manifest_own_units(manifest, nq_manifest_section(manifest, manifest->section));
}

bool nq_ledger_lacks_draws(const nq_ledger *ledger)
{
    nq_part part = ledger->manifest.part;
    size_t draws = 0;
    for (size_t i = 0; i < ledger->folder_count; i++)
        draws += ledger->folders[i].draw.exists;
    return nq_manifest_is_audit(&ledger->manifest) && draws < (nq_part_is_top(part) ? part.count : 1);
}

/* The index of the first record that ends after that unit begins. */
static size_t record_from(const nq_ledger *ledger, uint64_t unit)
{
    size_t i = nq_last_at_most(ledger->records, ledger->record_count, sizeof *ledger->records, unit);
    return i + (i < ledger->record_count && ledger->records[i].record.units.end <= unit);
}

static bool add_gaps(const nq_ledger *ledger, nq_range rest, nq_ranges *missing)
{
    for (size_t i = record_from(ledger, rest.begin);
         i < ledger->record_count && ledger->records[i].record.units.begin < rest.end; i++) {
        if (!nq_ranges_add(missing, (nq_range){rest.begin, ledger->records[i].record.units.begin}))
            return false;
        rest.begin = ledger->records[i].record.units.end;
    }
    return nq_ranges_add(missing, rest);
}

bool nq_ledger_missing(const nq_ledger *ledger, nq_ranges *missing)
{
    const nq_manifest *manifest = &ledger->manifest;
    bool fine = true;
    if (nq_manifest_is_audit(manifest)) {
        for (size_t i = 0; fine && i < ledger->folders->draw.ranges.count; i++)
            fine = add_gaps(ledger, ledger->folders->draw.ranges.items[i], missing);
        return fine;
    }
    nq_range section = nq_manifest_section(manifest, manifest->section), own;
    for (uint64_t i = 0;
         fine && nq_range_size(own = nq_part_range(manifest->part, manifest->units, manifest->block_units, i)); i++)
        fine = add_gaps(ledger, nq_range_overlap(own, section), missing);
    return fine;
}

bool nq_ledger_crosses(const nq_ledger *ledger, uint64_t unit)
{
    size_t i = record_from(ledger, unit);
    return i < ledger->record_count && ledger->records[i].record.units.begin < unit;
}

nq_excerpt nq_ledger_excerpt(const nq_ledger *ledger, nq_range units)
{
    const nq_filed_record *records = ledger->records;
    size_t i = record_from(ledger, units.begin);
    bool crossed = i < ledger->record_count && records[i].record.units.begin < units.begin;
    nq_excerpt excerpt = {.first = i += crossed};
    for (; i < ledger->record_count && records[i].record.units.end <= units.end; i++) {
        excerpt.units_done += nq_range_size(records[i].record.units);
        excerpt.count += records[i].record.count;
        excerpt.cpu_s += records[i].record.cpu_s;
    }
    excerpt.end = i;
    excerpt.crossed = crossed || (i < ledger->record_count && records[i].record.units.begin < units.end);
    return excerpt;
}

nq_excerpt nq_ledger_section(const nq_ledger *ledger)
{
    return nq_ledger_excerpt(ledger, nq_manifest_section(&ledger->manifest, ledger->manifest.section));
}

nq_status nq_ledger_check_section(const nq_ledger *ledger, nq_error *err)
{
    NQ_TRY(nq_manifest_check_section(&ledger->manifest, err));
    if (!ledger->manifest.section || !nq_ledger_section(ledger).crossed)
        return NQ_OK;
    return nq_fail(err, NQ_ERR_INPUT,
                   "section %" PRIu32 " has no subtotal in %s, as a record of format 1 crosses its edge; to count it, "
                   "copy run.json into a new directory",
                   ledger->manifest.section, ledger->directory.text);
}

uint64_t nq_folder_units_left(const nq_folder *folder)
{
    return folder->units - folder->units_done;
}

bool nq_folder_lost_records(const nq_folder *folder)
{
    return folder->result.exists && nq_folder_units_left(folder) > folder->units_without_shard;
}
