/* Memory that grows on demand. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. The data is aligned to a cache line. */
typedef struct {
    void *data;
    size_t room_bytes;
} nq_buffer;

/* Each makes room for that many bytes and forgets the old contents. Returns the data, or NULL when out of memory. */
void *nq_buffer_reserve(nq_buffer *buffer, size_t bytes);
void *nq_buffer_zeroed(nq_buffer *buffer, size_t bytes);
void nq_buffer_free(nq_buffer *buffer);

/* Makes a malloc'ed array, whose pointer is at array_address and which has *room items, hold at least `wanted`.
 * Keeps its contents. False when out of memory, and then nothing has changed. */
bool nq_array_grow(void *array_address, size_t *room, size_t wanted, size_t item_bytes);

#define NQ_RESERVE(array, room, wanted) \
    (((array) && (wanted) <= (room)) || nq_array_grow((void *)&(array), &(room), wanted, sizeof *(array)))
