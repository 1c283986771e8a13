#include "core/join/placements.h"

#include <stdlib.h>

#include "base/buffer.h"

bool nq_placements_grow(nq_placements *list, size_t room)
{
    size_t rooms[3] = {list->room, list->room, list->room};
    if (!NQ_RESERVE(list->footprint, rooms[0], room) || !NQ_RESERVE(list->code, rooms[1], room) ||
        !NQ_RESERVE(list->tag, rooms[2], room))
        return false;
    list->room = rooms[0];
    return true;
}

void nq_placements_free(nq_placements *list)
{
    free(list->footprint);
    free(list->code);
    free(list->tag);
    *list = (nq_placements){0};
}
