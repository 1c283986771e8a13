#include "core/split/side.h"

#include <stdlib.h>

void nq_side_free(nq_side *side)
{
    nq_quarter_free(&side->quarter);
    free(side->passes);
    nq_buffer_free(&side->slices);
    for (size_t i = 0; i < side->tree_room; i++) {
        free(side->trees[i].nodes);
        nq_buffer_free(&side->trees[i].slices);
        nq_buffer_free(&side->trees[i].columns);
    }
    free(side->trees);
    *side = (nq_side){0};
}
