/* An arena for slices and bins. It hands out pages, which all have one size, and takes them back singly or all at once.
 * It keeps its memory from one set of tables to the next. Any thread may take and give pages. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/buffer.h"

typedef struct {
    size_t page_bytes, limit_bytes;
    atomic_size_t out_bytes;

    pthread_mutex_t mutex; /* guards the rest */
    nq_buffer *slabs;
    size_t slab_count, slab_room;
    size_t slab, used_bytes; /* where the pages begin that have not been out yet */
    void *returned;          /* a list of pages, each of which begins with the address of the next */
} nq_arena;

/* Pages are aligned to a cache line, if their size is a multiple of one. */
void nq_arena_init(nq_arena *arena, size_t page_bytes, size_t limit_bytes);
void nq_arena_free(nq_arena *arena);

/* NULL when out of memory. It does not heed the limit: that is for the caller, who knows where it can stop. */
void *nq_arena_take(nq_arena *arena);
void nq_arena_give(nq_arena *arena, void *page);

/* Takes every page back. No other thread may be using the arena. */
void nq_arena_reset(nq_arena *arena);

/* Whether so many bytes more would reach the limit. */
static inline bool nq_arena_is_full(const nq_arena *arena, size_t more_bytes)
{
    return arena->out_bytes + more_bytes >= arena->limit_bytes;
}
