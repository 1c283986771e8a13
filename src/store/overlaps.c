#include "store/overlaps.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

enum { CACHED_RECORDS = 256 };

/* The order depends on what the lines say before it depends on where they stand, so all copies of a run choose alike.
 */
static int by_units(const void *a, const void *b)
{
    const nq_filed_record *x = a, *y = b;
    if (x->units.begin != y->units.begin)
        return NQ_COMPARE(x->units.begin, y->units.begin);
    if (x->units.end != y->units.end)
        return NQ_COMPARE(y->units.end, x->units.end);
    if (x->finished_at_s != y->finished_at_s)
        return NQ_COMPARE(x->finished_at_s, y->finished_at_s);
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
        if (records[i].units.begin < middle) {
            nq_filed_record filed = records[i];
            records[i] = records[low];
            records[low++] = filed;
        }
    sort_records(records, low, (nq_range){units.begin, middle}, cancel);
    sort_records(records + low, count - low, (nq_range){middle, units.end}, cancel);
}

/* A unit at which some line begins or ends. A line gives the sum of the counts between its two edges, so the edges that
 * lines connect form trees (union-find), in which that sum is known for any two. */
typedef struct {
    uint64_t unit;
    size_t parent;
    nq_u128 above_parent; /* the sum from the parent's unit to this one, modulo 2^128 */
} edge;

/* Lines that overlap each other, directly or through others of them. */
typedef struct {
    const nq_filed_record *lines;
    size_t count;
    nq_range units;
    edge *edges;
    uint64_t *most_units; /* that the lines from each on can cover */
    size_t edge_room, most_room;
} tangle;

static int by_unit(const void *a, const void *b)
{
    return NQ_COMPARE(((const edge *)a)->unit, ((const edge *)b)->unit);
}

/* Gives the root of a unit's edge, and the sum from there. It halves the path on its way. */
static size_t find_root(const tangle *t, uint64_t unit, nq_u128 *above_root)
{
    edge *edges = t->edges;
    size_t at = nq_last_at_most(edges, 2 * t->count, sizeof *edges, unit);
    for (*above_root = 0; edges[at].parent != at; at = edges[at].parent) {
        edges[at].above_parent += edges[edges[at].parent].above_parent;
        edges[at].parent = edges[edges[at].parent].parent;
        *above_root += edges[at].above_parent;
    }
    return at;
}

/* The earlier lines imply another count for this one, so one of them ends where it does. */
static nq_status fail_contradiction(const nq_ledger *ledger, const tangle *t, const nq_filed_record *line,
                                    nq_error *err)
{
    const nq_filed_record *other = line - 1;
    while (other->units.end != line->units.end)
        other--;
    nq_path first = nq_ledger_file_path(ledger, other->file), second = nq_ledger_file_path(ledger, line->file);
    if (other->units.begin == line->units.begin)
        return nq_fail(err, NQ_ERR_CHECK,
                       "units %" PRIu64 "..%" PRIu64 " count %s in %s, line %" PRIu32 ", but %s in %s, line %" PRIu32
                       "; delete both lines to count them again",
                       line->units.begin, line->units.end - 1, nq_decimal(other->count).text, first.text, other->line,
                       nq_decimal(line->count).text, second.text, line->line);
    return nq_fail(err, NQ_ERR_CHECK,
                   "two sets of records give different sums for the same units: one ends with %s, line %" PRIu32
                   ", and the other with %s, line %" PRIu32 "; delete all lines that begin in %" PRIu64 "..%" PRIu64
                   " to count those units again",
                   first.text, other->line, second.text, line->line, t->units.begin, t->units.end - 1);
}

static nq_status check_agreement(const nq_ledger *ledger, const tangle *t, nq_error *err)
{
    for (size_t i = 0; i < t->count; i++) {
        t->edges[2 * i].unit = t->lines[i].units.begin;
        t->edges[2 * i + 1].unit = t->lines[i].units.end;
    }
    qsort(t->edges, 2 * t->count, sizeof *t->edges, by_unit);
    for (size_t i = 0; i < 2 * t->count; i++)
        t->edges[i] = (edge){t->edges[i].unit, i, 0};
    for (const nq_filed_record *line = t->lines; line < t->lines + t->count; line++) {
        nq_u128 begin, end;
        size_t begin_root = find_root(t, line->units.begin, &begin), end_root = find_root(t, line->units.end, &end);
        if (begin_root != end_root)
            t->edges[end_root] = (edge){t->edges[end_root].unit, begin_root, begin + line->count - end};
        else if (end - begin != line->count)
            return fail_contradiction(ledger, t, line, err);
    }
    return NQ_OK;
}

/* The first line that begins after this one has ended. */
static size_t successor(const tangle *t, size_t i)
{
    return i + nq_last_at_most(t->lines + i, t->count - i, sizeof *t->lines, t->lines[i].units.end - 1) + 1;
}

static uint64_t most_with(const tangle *t, size_t i)
{
    return nq_range_size(t->lines[i].units) + t->most_units[successor(t, i)];
}

/* With shards, a second line in the same folder may stand for a second piece, and those solutions would be there twice.
 */
static bool is_copy(const nq_ledger *ledger, const nq_filed_record *a, const nq_filed_record *b)
{
    return a->units.begin == b->units.begin && a->units.end == b->units.end && a->finished_at_s == b->finished_at_s &&
           a->rank == b->rank && a->thread == b->thread && a->origin == b->origin &&
           (!ledger->manifest.shards || ledger->files[a->file].folder != ledger->files[b->file].folder);
}

static nq_status add_repeat(nq_ledger *ledger, const nq_filed_record *line, nq_error *err)
{
    if (!NQ_RESERVE(ledger->repeats, ledger->repeat_room, ledger->repeat_count + 1))
        return nq_fail_memory(err);
    ledger->repeats[ledger->repeat_count++] = *line;
    return ledger->manifest.shards ? nq_ledger_drop(ledger, (nq_dropped){line->file, line->line, NQ_REPEATED, 0}, err)
                                   : NQ_OK;
}

/* Moves the lines that count to records[*kept], which is not beyond the tangle's first. */
static nq_status untangle(nq_ledger *ledger, tangle *t, size_t *kept, nq_error *err)
{
    if (!NQ_RESERVE(t->edges, t->edge_room, 2 * t->count) || !NQ_RESERVE(t->most_units, t->most_room, t->count + 1))
        return nq_fail_memory(err);
    NQ_TRY(check_agreement(ledger, t, err));
    t->most_units[t->count] = 0;
    for (size_t i = t->count; i--;)
        t->most_units[i] = NQ_MAX(t->most_units[i + 1], most_with(t, i));
    nq_filed_record before = {0};
    uint64_t covered = t->units.begin;
    for (size_t i = 0; i < t->count; i++) {
        nq_filed_record line = t->lines[i];
        if (line.units.begin >= covered && t->most_units[i] == most_with(t, i)) {
            ledger->records[(*kept)++] = line;
            covered = line.units.end;
        } else if (!is_copy(ledger, &before, &line)) {
            NQ_TRY(add_repeat(ledger, &line, err));
        }
        before = line;
    }
    return NQ_OK;
}

nq_status nq_overlaps_resolve(nq_ledger *ledger, const atomic_bool *cancel, nq_error *err)
{
    if (!ledger->record_count)
        return NQ_OK;
    sort_records(ledger->records, ledger->record_count, (nq_range){0, ledger->manifest.units}, cancel);
    tangle t = {0};
    size_t kept = 0;
    nq_status status = NQ_OK;
    for (size_t first = 0; status == NQ_OK && first < ledger->record_count; first += t.count) {
        t.lines = &ledger->records[first];
        t.units = t.lines->units;
        for (t.count = 1; first + t.count < ledger->record_count && t.lines[t.count].units.begin < t.units.end;
             t.count++)
            t.units.end = NQ_MAX(t.units.end, t.lines[t.count].units.end);
        if (nq_cancelled(cancel))
            status = NQ_STOPPED; /* the sort may have given up too */
        else if (t.count == 1)
            ledger->records[kept++] = *t.lines;
        else
            status = untangle(ledger, &t, &kept, err);
    }
    ledger->record_count = kept;
    free(t.edges);
    free(t.most_units);
    return status;
}
