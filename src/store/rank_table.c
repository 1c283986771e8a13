#include "store/rank_table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/name_index.h"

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

bool nq_rank_table_is_too_long(const nq_rank_table *table)
{
    return table->count > NQ_MOST_RANK_ENTRIES && !table->never_folds;
}

void nq_rank_table_tidy(nq_rank_table *table)
{
    if (!table->is_folded)
        sort_and_join(table);
    table->is_folded |= nq_rank_table_is_too_long(table);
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
    for (size_t i = 0, count = table->is_folded ? 0 : table->count; i < count && !nq_rank_table_is_too_long(table);
         i++) {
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

/* Adds to the entry that has this name, or appends one. The index numbers the entries from `first` on. */
static bool add_under_name(nq_rank_table *table, size_t first, nq_name_index *index, const void *name, size_t bytes,
                           const nq_rank_total *more)
{
    size_t number;
    if (!nq_name_index_find(index, name, bytes, &number))
        return false;
    if (first + number == table->count)
        return nq_rank_table_add(table, more);
    add_to_entry(&table->entries[first + number], more);
    return true;
}

/* Gives up once the table is too long, unless it is folded. */
static bool add_records(nq_rank_table *table, const nq_ledger *ledger)
{
    nq_name_index index = {0};
    size_t first = table->count;
    bool fine = true;
    for (size_t i = 0; fine && i < ledger->record_count && (table->is_folded || !nq_rank_table_is_too_long(table));
         i++) {
        const nq_filed_record *filed = &ledger->records[i];
        nq_rank_total more = {ledger->origins[filed->origin], nq_ranges_units_in(&ledger->wanted, filed->units),
                              filed->count, filed->seconds, filed->thread + 1};
        if (!more.units)
            continue;
        more.origin.rank = table->is_folded ? 0 : filed->rank;
        more.origin.part = table->is_folded ? 0 : ledger->folders[ledger->files[filed->file].folder].part.index;
        const uint32_t name[] = {more.origin.part, more.origin.rank, filed->origin};
        fine = add_under_name(table, first, &index, name, sizeof name, &more);
    }
    nq_name_index_free(&index);
    return fine;
}

bool nq_rank_table_add_ledger(nq_rank_table *table, const nq_ledger *ledger)
{
    size_t before = table->count;
    bool fine = add_records(table, ledger);
    if (fine && !table->is_folded && nq_rank_table_is_too_long(table)) {
        table->count = before;
        table->is_folded = true;
        fine = add_records(table, ledger);
    }
    nq_rank_table_tidy(table);
    fine = fine && add_idle_ranks(table);
    nq_rank_table_tidy(table);
    return fine;
}

bool nq_rank_table_by_kernel(const nq_rank_table *table, nq_rank_table *kernels)
{
    *kernels = (nq_rank_table){.is_folded = true};
    for (size_t i = 0; i < table->count; i++) {
        nq_rank_total entry = table->entries[i];
        entry.origin.host[0] = '\0';
        if (!nq_rank_table_add(kernels, &entry))
            return false;
    }
    nq_rank_table_tidy(kernels);
    return true;
}

bool nq_rank_table_by_host(const nq_rank_table *table, nq_rank_table *hosts)
{
    *hosts = (nq_rank_table){.is_folded = true};
    nq_name_index index = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < table->count; i++) {
        const nq_rank_total *entry = &table->entries[i];
        char name[NQ_HOST_CHARS + NQ_KERNEL_CHARS];
        size_t bytes = snprintf(name, sizeof name, "%s\t%s", entry->origin.host, entry->origin.kernel);
        fine = !entry->units || add_under_name(hosts, 0, &index, name, bytes, entry);
    }
    nq_name_index_free(&index);
    return fine;
}
