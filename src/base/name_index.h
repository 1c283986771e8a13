/* A hash table that numbers names in the order in which they first come: 0, 1, 2 and so on. Its user keeps an array of
 * its own under the same numbers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Starts zeroed. */
typedef struct {
    struct nq_name_slot *slots;
    size_t count, room;
} nq_name_index;

/* Finds the number of a name, which may be any bytes. A new name is copied, and gets the number that `count` had.
 * False when out of memory, and then no name is added. */
bool nq_name_index_find(nq_name_index *index, const void *name, size_t bytes, size_t *number);

void nq_name_index_free(nq_name_index *index);
