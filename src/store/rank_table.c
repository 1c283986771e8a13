#include "store/rank_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"

static void add_to_entry(nq_rank_total *own, const nq_rank_total *more)
{
    own->units += more->units;
    own->count += more->count;
    own->busy_s += more->busy_s;
    own->threads = NQ_MAX(own->threads, more->threads);
}

bool nq_rank_table_add(nq_rank_table *table, const nq_rank_total *more)
{
    if (!NQ_RESERVE(table->entries, table->room, table->count + 1))
        return false;
    table->entries[table->count++] = *more;
    return true;
}

static int by_part_and_rank(const nq_origin *x, const nq_origin *y)
{
    return x->part != y->part ? NQ_COMPARE(x->part, y->part) : NQ_COMPARE(x->rank, y->rank);
}

static int by_origin(const void *a, const void *b)
{
    const nq_origin *x = a, *y = b;
    int order = by_part_and_rank(x, y);
    order = order ? order : strcmp(x->host, y->host);
    return order ? order : strcmp(x->kernel, y->kernel);
}

/* An entry without units only says that there was such a rank, so it gives way to any other of that rank. */
static void sort_and_join(nq_rank_table *table)
{
    if (!table->count)
        return;
    qsort(table->entries, table->count, sizeof *table->entries, by_origin);
    nq_rank_total *last = table->entries;
    for (const nq_rank_total *next = last + 1; next < table->entries + table->count; next++) {
        if (!last->units && !by_part_and_rank(&last->origin, &next->origin))
            last->origin = next->origin;
        if (next->units ? by_origin(last, next) : by_part_and_rank(&last->origin, &next->origin))
            *++last = *next;
        else
            add_to_entry(last, next);
    }
    table->count = last - table->entries + 1;
}

static bool is_too_long(const nq_rank_table *table)
{
    return table->count > NQ_MOST_RANK_ENTRIES && !table->never_folds;
}

void nq_rank_table_tidy(nq_rank_table *table)
{
    if (!table->is_folded)
        sort_and_join(table);
    table->is_folded |= is_too_long(table);
    if (!table->is_folded)
        return;
    for (size_t i = 0; i < table->count; i++)
        table->entries[i].origin.rank = table->entries[i].origin.part = 0;
    sort_and_join(table);
}

/* Gives each rank that has no record an entry, if a later rank of its part has one. */
static bool add_idle_ranks(nq_rank_table *table)
{
    nq_origin idle = {0};
    for (size_t i = 0, count = table->is_folded ? 0 : table->count; i < count && !is_too_long(table); i++) {
        nq_origin busy = table->entries[i].origin;
        if (busy.part != idle.part)
            idle = (nq_origin){.part = busy.part};
        for (; idle.rank < busy.rank; idle.rank++)
            if (!nq_rank_table_add(table, &(nq_rank_total){.origin = idle}))
                return false;
        idle.rank = busy.rank + 1;
    }
    return true;
}

/* Gives up once the table is too long, unless it is folded. */
static bool add_records(nq_rank_table *table, const nq_ledger *ledger)
{
    json_t *entry_by_key = json_object();
    bool fine = entry_by_key != NULL;
    for (size_t i = 0; fine && i < ledger->record_count && (table->is_folded || !is_too_long(table)); i++) {
        const nq_filed_record *filed = &ledger->records[i];
        nq_rank_total more = {ledger->origins[filed->origin], nq_ranges_units_in(&ledger->wanted, filed->units),
                              filed->count, filed->seconds, filed->thread + 1};
        if (!more.units)
            continue;
        more.origin.rank = table->is_folded ? 0 : filed->rank;
        more.origin.part = table->is_folded ? 0 : ledger->folders[ledger->files[filed->file].folder].part.index;
        char key[32];
        snprintf(key, sizeof key, "%" PRIx64 " %" PRIx32, (uint64_t)more.origin.part << 32 | more.origin.rank,
                 filed->origin);
        const json_t *known = json_object_get(entry_by_key, key);
        if (known)
            add_to_entry(&table->entries[json_integer_value(known)], &more);
        else
            fine = !json_object_set_new_nocheck(entry_by_key, key, json_integer((json_int_t)table->count)) &&
                   nq_rank_table_add(table, &more);
    }
    json_decref(entry_by_key);
    return fine;
}

bool nq_rank_table_add_ledger(nq_rank_table *table, const nq_ledger *ledger)
{
    size_t before = table->count;
    bool fine = add_records(table, ledger);
    if (fine && !table->is_folded && is_too_long(table)) {
        table->count = before;
        table->is_folded = true;
        fine = add_records(table, ledger);
    }
    nq_rank_table_tidy(table);
    fine = fine && add_idle_ranks(table);
    nq_rank_table_tidy(table);
    return fine;
}

static json_t *entries_json(const nq_rank_table *table, bool with_hosts, bool with_counts)
{
    json_t *entries = json_array();
    for (const nq_rank_total *e = table->entries; entries && e < table->entries + table->count; e++) {
        json_t *one = json_pack("{so so so so si sI so sf}", "rank",
                                table->is_folded ? json_null() : json_integer(e->origin.rank), "part",
                                table->is_folded ? json_null() : json_integer(e->origin.part), "host",
                                with_hosts ? nq_json_text(e->origin.host) : json_null(), "kernel",
                                nq_json_text(e->origin.kernel), "threads", e->threads, "units", (json_int_t)e->units,
                                "count", nq_json_count(e->count, with_counts), "busy_seconds", e->busy_s);
        if (json_array_append_new(entries, one)) {
            json_decref(entries);
            entries = NULL;
        }
    }
    return entries;
}

json_t *nq_rank_table_json(const nq_rank_table *table, bool with_counts)
{
    if (!is_too_long(table))
        return entries_json(table, true, with_counts);
    nq_rank_table kernels = {.is_folded = true};
    bool fine = true;
    for (size_t i = 0; fine && i < table->count; i++) {
        nq_rank_total entry = table->entries[i];
        entry.origin.host[0] = '\0';
        fine = nq_rank_table_add(&kernels, &entry);
    }
    nq_rank_table_tidy(&kernels);
    json_t *entries = fine ? entries_json(&kernels, false, with_counts) : NULL;
    free(kernels.entries);
    return entries;
}
