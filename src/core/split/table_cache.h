/* A cache of families' tables for a team of threads (core/team.h), which build them together and then only read them.
 *
 * It has one entry, or two, so that the first threads can go on to the next family while the last finish theirs. A
 * thread waits if all entries are held for other families. That wait ends, as a thread holds an entry only while it has
 * units to count there. */
#pragma once

#include "core/join/join.h"
#include "core/split/tables.h"

typedef struct {
    nq_tables tables;
    nq_arena arena;
    uint64_t first_unit; /* of its family */
    bool valid;          /* it is built, or being built */
    int holders;
    int panels_left, panels_building; /* that no thread has begun to lay out, and that some thread has */
} nq_cache_entry;

typedef struct {
    pthread_mutex_t mutex; /* guards all but the tables and the arenas */
    pthread_cond_t changed;
    int entry_count;
    nq_cache_entry entries[];
} nq_table_cache;

/* Each entry keeps lanes in about so many bytes at most. NULL when out of memory. */
nq_table_cache *nq_table_cache_create(int n, int entries, size_t entry_bytes);
void nq_table_cache_free(nq_table_cache *cache);

/* Returns the entry with the family's tables, which stay until it is released. The thread must hold no other. If they
 * are not built yet, it helps, with its joiner and quarter. NULL when out of memory, or cancelled. */
nq_cache_entry *nq_table_cache_acquire(nq_table_cache *cache, const nq_keys *keys, const nq_family *family,
                                       nq_joiner *joiner, nq_quarter *quarter);
void nq_table_cache_release(nq_table_cache *cache, nq_cache_entry *entry);
