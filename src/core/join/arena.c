#include "core/join/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"

/* Slabs double in size, so that a small board takes little memory and a large one few allocations. */
enum { FIRST_SLAB_BYTES = 128 << 10, DOUBLINGS = 6 };

void nq_arena_init(nq_arena *arena, size_t page_bytes, size_t limit_bytes)
{
    *arena = (nq_arena){.page_bytes = page_bytes, .limit_bytes = limit_bytes};
    pthread_mutex_init(&arena->mutex, NULL);
}

void nq_arena_free(nq_arena *arena)
{
    for (size_t i = 0; i < arena->slab_count; i++)
        nq_buffer_free(&arena->slabs[i]);
    free(arena->slabs);
    pthread_mutex_destroy(&arena->mutex);
}

static size_t slab_bytes(size_t slab)
{
    return (size_t)FIRST_SLAB_BYTES << NQ_MIN(slab, DOUBLINGS);
}

static void *cut_page(nq_arena *arena)
{
    if (arena->used_bytes + arena->page_bytes > slab_bytes(arena->slab)) {
        arena->slab++;
        arena->used_bytes = 0;
    }
    if (arena->slab == arena->slab_count) {
        nq_buffer slab = {0};
        if (!NQ_RESERVE(arena->slabs, arena->slab_room, arena->slab_count + 1) ||
            !nq_buffer_reserve(&slab, slab_bytes(arena->slab)))
            return NULL;
        arena->slabs[arena->slab_count++] = slab;
    }
    void *page = (char *)arena->slabs[arena->slab].data + arena->used_bytes;
    arena->used_bytes += arena->page_bytes;
    return page;
}

void *nq_arena_take(nq_arena *arena)
{
    pthread_mutex_lock(&arena->mutex);
    void *page = arena->returned;
    if (page)
        memcpy((void *)&arena->returned, page, sizeof page);
    else
        page = cut_page(arena);
    arena->out_bytes += arena->page_bytes;
    pthread_mutex_unlock(&arena->mutex);
    return page;
}

void nq_arena_give(nq_arena *arena, void *page)
{
    pthread_mutex_lock(&arena->mutex);
    memcpy(page, (void *)&arena->returned, sizeof page);
    arena->returned = page;
    arena->out_bytes -= arena->page_bytes;
    pthread_mutex_unlock(&arena->mutex);
}

void nq_arena_reset(nq_arena *arena)
{
    arena->out_bytes = arena->slab = arena->used_bytes = 0;
    arena->returned = NULL;
}
