#include "store/ledger.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "os/launch.h"

_Static_assert(NQ_MAX_RANKS <= 1 << 20 && NQ_MAX_THREADS <= 1 << 12, "a filed record has room for any rank and thread");

void nq_ledger_free(nq_ledger *ledger)
{
    for (size_t i = 0; i < ledger->folder_count; i++)
        free(ledger->folders[i].path);
    for (size_t i = 0; i < ledger->file_count; i++) {
        free(ledger->files[i].name);
        free(ledger->files[i].extents);
    }
    for (size_t i = 0; i < ledger->draw_count; i++) {
        free(ledger->draws[i].path);
        nq_draw_free(&ledger->draws[i].draw);
    }
    nq_ranges_free(&ledger->wanted);
    free(ledger->folders);
    free(ledger->files);
    free(ledger->shards);
    free(ledger->draws);
    free(ledger->records);
    free(ledger->repeats);
    free(ledger->origins);
    free(ledger->dropped);
    *ledger = (nq_ledger){0};
}

nq_status nq_ledger_drop(nq_ledger *ledger, nq_dropped dropped, nq_error *err)
{
    if (!NQ_RESERVE(ledger->dropped, ledger->dropped_room, ledger->dropped_count + 1))
        return nq_fail_memory(err);
    ledger->dropped[ledger->dropped_count++] = dropped;
    return NQ_OK;
}

size_t nq_ledger_record_from(const nq_ledger *ledger, uint64_t unit)
{
    size_t i = nq_last_at_most(ledger->records, ledger->record_count, sizeof *ledger->records, unit);
    return i + (i < ledger->record_count && ledger->records[i].units.end <= unit);
}

nq_range nq_ledger_crossing(const nq_ledger *ledger, uint64_t unit)
{
    size_t i = nq_ledger_record_from(ledger, unit);
    return i < ledger->record_count && ledger->records[i].units.begin < unit ? ledger->records[i].units
                                                                             : (nq_range){unit, unit};
}

size_t nq_ledger_wanted_records(const nq_ledger *ledger)
{
    size_t count = 0;
    for (size_t i = 0; i < ledger->record_count; i++)
        count += nq_ledger_wants(ledger, &ledger->records[i]);
    return count;
}

/* The sum of the counts from the beginning of some units up to `unit`, where a chain of lines leads. */
typedef struct {
    uint64_t unit;
    nq_u128 count;
} milestone;

/* Of the lines that begin at or after a unit, in a list that is sorted by their beginnings. */
static size_t first_line_from(const nq_filed_record *lines, size_t count, uint64_t unit)
{
    size_t i = unit ? nq_last_at_most(lines, count, sizeof *lines, unit - 1) : 0;
    return i + (i < count && lines[i].units.begin < unit);
}

/* Looks for records and repeats that follow each other from one end of the units to the other. Without the memory for
 * that it finds none, and the count is only withheld. */
static bool find_chain(const nq_ledger *ledger, nq_range units, nq_u128 *count)
{
    const nq_filed_record *lists[] = {ledger->records, ledger->repeats};
    const size_t lengths[] = {ledger->record_count, ledger->repeat_count};
    milestone *ahead = NULL, at = {units.begin, 0};
    size_t waiting = 0, room = 0;
    while (at.unit < units.end) {
        for (size_t list = 0; list < NQ_LENGTH(lengths); list++)
            for (size_t i = first_line_from(lists[list], lengths[list], at.unit);
                 i < lengths[list] && lists[list][i].units.begin == at.unit; i++)
                if (lists[list][i].units.end <= units.end && NQ_RESERVE(ahead, room, waiting + 1))
                    ahead[waiting++] = (milestone){lists[list][i].units.end, at.count + lists[list][i].count};
        if (!waiting)
            break;
        at = ahead[0];
        for (size_t i = 1; i < waiting; i++) /* on from the nearest, so that no milestone is visited twice */
            at = ahead[i].unit < at.unit ? ahead[i] : at;
        for (size_t i = waiting; i--;)
            if (ahead[i].unit == at.unit)
                ahead[i] = ahead[--waiting];
    }
    free(ahead);
    *count = at.count;
    return at.unit == units.end;
}

nq_sum nq_ledger_sum_of(const nq_ledger *ledger, nq_range units)
{
    nq_sum sum = {.units = nq_range_size(units)};
    for (size_t i = nq_ledger_record_from(ledger, units.begin);
         sum.units && i < ledger->record_count && ledger->records[i].units.begin < units.end; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        uint64_t within = nq_range_size(nq_range_overlap(units, filed->units));
        sum.units_done += within;
        sum.count += filed->count;
        sum.crossed |= within < nq_range_size(filed->units);
    }
    sum.known = sum.crossed ? find_chain(ledger, units, &sum.count) : sum.units_done == sum.units;
    return sum;
}

static void add_sum(nq_sum *sum, nq_sum more)
{
    sum->units += more.units;
    sum->units_done += more.units_done;
    sum->count += more.count;
    sum->crossed |= more.crossed;
    sum->known &= more.known;
}

nq_sum nq_ledger_sum_within(const nq_ledger *ledger, nq_range units)
{
    const nq_ranges *wanted = &ledger->wanted;
    nq_sum sum = {.known = true};
    for (size_t i = nq_ranges_from(wanted, units.begin); i < wanted->count && wanted->items[i].begin < units.end; i++)
        add_sum(&sum, nq_ledger_sum_of(ledger, nq_range_overlap(wanted->items[i], units)));
    return sum;
}

nq_sum nq_ledger_sum(const nq_ledger *ledger)
{
    return nq_ledger_sum_within(ledger, (nq_range){0, ledger->manifest.units});
}

/* A drawn record belongs to the part in which it begins. */
static nq_sum sum_of_drawn(const nq_ledger *ledger, nq_range block)
{
    const nq_ranges *drawn = &ledger->wanted;
    nq_sum sum = {.known = true};
    for (size_t i = nq_ranges_from(drawn, block.begin); i < drawn->count && drawn->items[i].begin < block.end; i++)
        if (drawn->items[i].begin >= block.begin)
            add_sum(&sum, nq_ledger_sum_of(ledger, drawn->items[i]));
    return sum;
}

nq_sum nq_ledger_part_sum(const nq_ledger *ledger, nq_part part)
{
    const nq_manifest *m = &ledger->manifest;
    nq_sum sum = {.known = true};
    nq_range block;
    part.index = part.count > 1 ? part.index : 0; /* the blocks of a single part follow each other */
    for (uint64_t i = 0; nq_range_size(block = nq_part_range(part, m->units, m->block_units, i)); i++)
        add_sum(&sum, (nq_manifest_is_audit(m) ? sum_of_drawn : nq_ledger_sum_of)(ledger, block));
    return sum;
}

bool nq_ledger_add_gaps(const nq_ledger *ledger, nq_range units, nq_ranges *gaps)
{
    for (size_t i = nq_ledger_record_from(ledger, units.begin);
         i < ledger->record_count && ledger->records[i].units.begin < units.end; i++) {
        if (!nq_ranges_add(gaps, (nq_range){units.begin, ledger->records[i].units.begin}))
            return false;
        units.begin = ledger->records[i].units.end;
    }
    return nq_ranges_add(gaps, units);
}

bool nq_ledger_missing(const nq_ledger *ledger, nq_ranges *missing)
{
    const nq_manifest *m = &ledger->manifest;
    uint64_t step = m->parts.count && !nq_manifest_is_audit(m) ? m->block_units : m->units;
    bool fine = true;
    for (size_t i = 0; i < ledger->wanted.count; i++)
        for (nq_range rest = ledger->wanted.items[i]; fine && rest.begin < rest.end;) {
            nq_range piece = {rest.begin, NQ_MIN(rest.begin - rest.begin % step + step, rest.end)};
            fine = nq_ledger_add_gaps(ledger, piece, missing);
            rest.begin = piece.end;
        }
    return fine;
}

const nq_folder *nq_ledger_folder(const nq_ledger *ledger, nq_part part)
{
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++)
        if (folder->part.index == part.index && (!part.index || folder->part.count == part.count))
            return folder;
    return NULL;
}

bool nq_ledger_lacks_draw(const nq_ledger *ledger, nq_part part)
{
    const nq_folder *top = nq_ledger_folder(ledger, (nq_part){0}), *own = nq_ledger_folder(ledger, part);
    return nq_manifest_is_audit(&ledger->manifest) && !(top && top->has_draw) && !(own && own->has_draw);
}

bool nq_ledger_lacks_draws(const nq_ledger *ledger)
{
    const nq_parts *parts = &ledger->manifest.parts;
    if (!nq_ledger_lacks_draw(ledger, (nq_part){0}))
        return false;
    bool lacks = !parts->count;
    for (nq_part part = {0, parts->count}; !lacks && (part.index = nq_parts_next(parts, part.index));)
        lacks = nq_ledger_lacks_draw(ledger, part);
    return lacks;
}

nq_status nq_ledger_check_sections(const nq_ledger *ledger, nq_error *err)
{
    const nq_manifest *m = &ledger->manifest;
    NQ_TRY(nq_manifest_check_sections(m, err));
    for (uint32_t i = 0; !nq_manifest_is_audit(m) && i < m->sections.count; i++) {
        uint32_t first = m->sections.spans[i].first, last = m->sections.spans[i].last;
        nq_range units = {nq_manifest_section(m, first).begin, nq_manifest_section(m, last).end};
        nq_sum sum = nq_ledger_sum_of(ledger, units);
        if (sum.crossed && !sum.known)
            return nq_fail(err, NQ_ERR_INPUT,
                           "section %" PRIu32 " has no subtotal in %s, as a record of format 1 crosses its edge; to "
                           "count it, copy run.json into a new directory",
                           nq_range_size(nq_ledger_crossing(ledger, units.begin)) ? first : last,
                           ledger->directory.text);
    }
    return NQ_OK;
}

bool nq_ledger_result_is_wrong(const nq_ledger *ledger, const nq_folder *folder)
{
    const nq_result *result = &folder->result;
    if (!result->exists || !folder->is_summed)
        return false;
    if (nq_manifest_is_audit(&ledger->manifest))
        return !result->is_json;
    return !result->readable || (folder->sum.known && result->count != folder->sum.count);
}

bool nq_folder_result_is_early(const nq_folder *folder)
{
    return folder->result.exists && folder->is_summed && !folder->sum.known &&
           folder->sum.units_done < folder->sum.units;
}

bool nq_folder_lost_records(const nq_folder *folder)
{
    return nq_folder_result_is_early(folder) &&
           folder->sum.units - folder->sum.units_done > folder->units_without_shard;
}

int nq_shard_file_order(const void *a, const void *b)
{
    const nq_shard_file *x = a, *y = b;
    int order = x->folder != y->folder ? NQ_COMPARE(x->folder, y->folder) : strcmp(x->job.text, y->job.text);
    return order ? order : NQ_COMPARE(x->rank, y->rank);
}

static nq_shard_file shard_named_by(const nq_ledger *ledger, uint32_t file, uint32_t rank)
{
    return (nq_shard_file){.folder = ledger->files[file].folder, .rank = rank, .job = ledger->files[file].job};
}

nq_shard_file *nq_ledger_shard(const nq_ledger *ledger, const nq_filed_record *filed)
{
    nq_shard_file key = shard_named_by(ledger, filed->file, filed->rank);
    return ledger->shard_count ? bsearch(&key, ledger->shards, ledger->shard_count, sizeof key, nq_shard_file_order)
                               : NULL;
}

nq_path nq_ledger_file_path(const nq_ledger *ledger, uint32_t file)
{
    return nq_count_file_path(ledger->folders[ledger->files[file].folder].path, ledger->files[file].name);
}

nq_path nq_ledger_shard_path(const nq_ledger *ledger, const nq_shard_file *shard)
{
    return nq_shard_path(ledger->folders[shard->folder].path, shard->rank, shard->job.text, ledger->manifest.shards);
}

nq_piece_address nq_ledger_piece(const nq_ledger *ledger, const nq_filed_record *filed)
{
    nq_shard_file shard = shard_named_by(ledger, filed->file, filed->rank);
    return (nq_piece_address){nq_ledger_shard_path(ledger, &shard), ledger->manifest.shards,
                              ledger->files[filed->file].extents[filed->line - 1], ledger->manifest.problem.board.n,
                              filed->count};
}

nq_error nq_ledger_name_record(const nq_ledger *ledger, const nq_filed_record *filed)
{
    nq_error out;
    nq_error_set(&out, 0, "units %" PRIu64 "..%" PRIu64 " of rank %d on host %s (%s, line %" PRIu32 ")",
                 filed->units.begin, filed->units.end - 1, (int)filed->rank, ledger->origins[filed->origin].host,
                 nq_ledger_file_path(ledger, filed->file).text, filed->line);
    return out;
}

nq_error nq_ledger_describe(const nq_ledger *ledger, const nq_dropped *dropped)
{
    static const char *const flaws[] = {[NQ_TORN] = "is cut short",
                                        [NQ_DAMAGED] = "fails its checksum",
                                        [NQ_REPEATED] = "repeats units of another record",
                                        [NQ_SHARD_GONE] = "has lost its solutions, as there is no ",
                                        [NQ_SHARD_SHORT] = "has lost its solutions, as it points beyond the end of "};
    nq_shard_file named = shard_named_by(ledger, dropped->file, dropped->rank);
    bool of_shard = dropped->flaw == NQ_SHARD_GONE || dropped->flaw == NQ_SHARD_SHORT;
    nq_error out;
    nq_error_set(&out, 0, "%s, line %" PRIu32 " %s%s", nq_ledger_file_path(ledger, dropped->file).text, dropped->line,
                 flaws[dropped->flaw], of_shard ? nq_ledger_shard_path(ledger, &named).text : "");
    return out;
}

nq_error nq_folder_describe_result(const nq_folder *folder)
{
    nq_path path = nq_result_path(folder->path);
    nq_error out;
    if (folder->result.readable)
        nq_error_set(&out, 0, "%s says %s, but the records add up to %s", path.text,
                     nq_decimal(folder->result.count).text, nq_decimal(folder->sum.count).text);
    else
        nq_error_set(&out, 0, "%s is damaged", path.text);
    return out;
}
