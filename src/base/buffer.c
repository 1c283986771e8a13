#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/numbers.h"

enum { CACHE_LINE_BYTES = 64, HUGE_PAGE_BYTES = 2 << 20 };

void *nq_buffer_reserve(nq_buffer *buffer, size_t bytes)
{
    if (!buffer->data || bytes > buffer->room_bytes) {
        nq_buffer_free(buffer);
        size_t alignment = bytes < HUGE_PAGE_BYTES / 2 ? CACHE_LINE_BYTES : HUGE_PAGE_BYTES;
        size_t room_bytes = nq_round_up(NQ_MAX(bytes, 1), alignment);
        buffer->data = aligned_alloc(alignment, room_bytes);
        if (!buffer->data)
            return NULL;
        if (alignment == HUGE_PAGE_BYTES) /* tables are visited at random; this is advice, and may be refused */
            madvise(buffer->data, room_bytes, MADV_HUGEPAGE);
        buffer->room_bytes = room_bytes;
    }
    return buffer->data;
}

void *nq_buffer_zeroed(nq_buffer *buffer, size_t bytes)
{
    return nq_buffer_reserve(buffer, bytes) ? memset(buffer->data, 0, bytes) : NULL;
}

void nq_buffer_free(nq_buffer *buffer)
{
    free(buffer->data);
    *buffer = (nq_buffer){0};
}

bool nq_array_grow(void *array_address, size_t *room, size_t wanted, size_t item_bytes)
{
    size_t larger = NQ_MAX(wanted, *room + *room / 2 + 1);
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = realloc(array, larger * item_bytes);
    if (!array)
        return false;
    memcpy(array_address, &array, sizeof array);
    *room = larger;
    return true;
}
