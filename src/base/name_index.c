#include "base/name_index.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct nq_name_slot {
    void *name; /* NULL in an empty slot */
    size_t bytes, number;
} slot;

/* FNV-1a. */
static uint32_t hash(const unsigned char *name, size_t bytes)
{
    uint32_t value = 2166136261U;
    for (size_t i = 0; i < bytes; i++)
        value = (value ^ name[i]) * 16777619U;
    return value ^ value >> 16;
}

/* The slot that has the name, or else the empty one where it belongs. The room is a power of two. */
static slot *slot_of(const nq_name_index *index, const void *name, size_t bytes)
{
    for (size_t at = hash(name, bytes);; at++) {
        slot *s = &index->slots[at & (index->room - 1)];
        if (!s->name || (s->bytes == bytes && !memcmp(s->name, name, bytes)))
            return s;
    }
}

static bool grow(nq_name_index *index)
{
    nq_name_index larger = {.count = index->count, .room = index->room ? 2 * index->room : 16};
    if (!(larger.slots = calloc(larger.room, sizeof *larger.slots)))
        return false;
    for (size_t i = 0; i < index->room; i++)
        if (index->slots[i].name)
            *slot_of(&larger, index->slots[i].name, index->slots[i].bytes) = index->slots[i];
    free(index->slots);
    *index = larger;
    return true;
}

bool nq_name_index_find(nq_name_index *index, const void *name, size_t bytes, size_t *number)
{
    if (2 * index->count >= index->room && !grow(index))
        return false;
    slot *s = slot_of(index, name, bytes);
    if (!s->name) {
        void *copy = malloc(bytes + 1);
        if (!copy)
            return false;
        *s = (slot){memcpy(copy, name, bytes), bytes, index->count++};
    }
    *number = s->number;
    return true;
}

void nq_name_index_free(nq_name_index *index)
{
    for (size_t i = 0; i < index->room; i++)
        free(index->slots[i].name);
    free(index->slots);
    *index = (nq_name_index){0};
}
