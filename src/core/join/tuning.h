/* Settings for tests and self-tests, with which a small board runs the code that otherwise only the largest reach. No
 * setting changes a count. */
#pragma once

#include "core/join/band.h"
#include "core/method.h"

/* Zero is every field's default. */
typedef struct {
    nq_join_kind join;   /* for both colours */
    int cell_bits;       /* of a band's cells, and of the low parts of a matrix */
    size_t longest_list; /* longer lists are cut into several bands, deals or trees */
    int tree_members;    /* at most so many share a tree */
    bool cuts_probes;    /* the larger colour has NQ_CUT_PROBES (split/shapes.h) */
    bool wide;           /* the sparse join has wide footprints (footprint.h) */
} nq_split_tuning;

static inline nq_split_tuning nq_split_tuning_of(const nq_setup *setup)
{
    return setup->tuning ? *(const nq_split_tuning *)setup->tuning : (nq_split_tuning){0};
}
