#include "core/split/table_cache.h"

#include <stdlib.h>

nq_table_cache *nq_table_cache_create(int n, int entries, size_t entry_bytes)
{
    nq_table_cache *cache = calloc(1, sizeof *cache + entries * sizeof *cache->entries);
    if (!cache)
        return NULL;
    pthread_mutex_init(&cache->mutex, NULL);
    pthread_cond_init(&cache->changed, NULL);
    for (; cache->entry_count < entries; cache->entry_count++)
        nq_arena_init(&cache->entries[cache->entry_count].arena, nq_page_bytes(n), entry_bytes);
    return cache;
}

void nq_table_cache_free(nq_table_cache *cache)
{
    if (!cache)
        return;
    for (nq_cache_entry *entry = cache->entries; entry < cache->entries + cache->entry_count; entry++) {
        nq_tables_free(&entry->tables);
        nq_arena_free(&entry->arena);
    }
    pthread_cond_destroy(&cache->changed);
    pthread_mutex_destroy(&cache->mutex);
    free(cache);
}

static bool has_family(const nq_cache_entry *entry, const nq_family *family)
{
    return entry->valid && entry->first_unit == family->first_unit;
}

/* The family's own entry, else the first that nobody holds, else NULL. */
static nq_cache_entry *choose_entry(nq_table_cache *cache, const nq_family *family)
{
    nq_cache_entry *idle = NULL;
    for (nq_cache_entry *entry = cache->entries; entry < cache->entries + cache->entry_count; entry++) {
        if (has_family(entry, family))
            return entry;
        idle = idle || entry->holders ? idle : entry;
    }
    return idle;
}

/* Lays out panels until none is left, and waits for those that other threads have begun. The larger colour's first
 * panel comes last: it is the largest, so it is the one to be cut short if the arena runs out. */
static void help_to_build(nq_table_cache *cache, nq_cache_entry *entry, nq_joiner *joiner, nq_quarter *quarter)
{
    while (entry->valid && entry->panels_left) {
        nq_panel *panel = &entry->tables.panels[--entry->panels_left];
        entry->panels_building++;
        pthread_mutex_unlock(&cache->mutex);
        bool built = nq_layout_panel(&joiner->layout, panel, quarter, &entry->arena);
        pthread_mutex_lock(&cache->mutex);
        entry->valid &= built;
        entry->panels_building--;
        pthread_cond_broadcast(&cache->changed);
    }
    while (entry->panels_building)
        pthread_cond_wait(&cache->changed, &cache->mutex);
}

nq_cache_entry *nq_table_cache_acquire(nq_table_cache *cache, const nq_keys *keys, const nq_family *family,
                                       nq_joiner *joiner, nq_quarter *quarter)
{
    pthread_mutex_lock(&cache->mutex);
    nq_cache_entry *entry;
    while (!(entry = choose_entry(cache, family)))
        pthread_cond_wait(&cache->changed, &cache->mutex);
    entry->holders++;
    if (!has_family(entry, family)) {
        nq_arena_reset(&entry->arena);
        entry->first_unit = family->first_unit;
        entry->valid = nq_tables_describe(&entry->tables, keys, family, joiner->setup);
        entry->panels_left = entry->tables.panel_count;
        pthread_cond_broadcast(&cache->changed); /* for those who wait for the same family */
    }
    help_to_build(cache, entry, joiner, quarter);
    bool valid = entry->valid;
    pthread_mutex_unlock(&cache->mutex);
    if (!valid)
        nq_table_cache_release(cache, entry);
    return valid ? entry : NULL;
}

void nq_table_cache_release(nq_table_cache *cache, nq_cache_entry *entry)
{
    pthread_mutex_lock(&cache->mutex);
    if (!--entry->holders)
        pthread_cond_broadcast(&cache->changed);
    pthread_mutex_unlock(&cache->mutex);
}
