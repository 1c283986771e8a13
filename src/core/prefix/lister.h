/* Lists the solutions that begin with some prefixes, in lexicographic order.
 *
 * The vector search finds solutions in no order, so it gets only the last few rows. A walk (walk.h) fills the rows
 * above, and hands it some of those partial boards as seeds. It notes a path (search.h) for each solution. The paths
 * are sorted and turned back into boards before the next seeds come, so memory does not grow with the list. */
#pragma once

#include "core/method.h"
#include "core/prefix/search.h"

/* Starts zeroed. */
typedef struct {
    const nq_problem *problem;
    const nq_setup *setup;
    nq_search *search;
    uint64_t found; /* solutions passed on since nq_lister_begin */
    uint32_t seeds;
    uint32_t *spare;
    size_t spare_room;
} nq_lister;

/* For a problem without symmetry, whose prefixes have problem->depth rows. Borrows the search. */
void nq_lister_begin(nq_lister *lister, const nq_counter *counter, nq_search *search);

/* Takes the next prefix. Its solutions reach the sink, if there is one, by the next flush at the latest. */
nq_status nq_lister_add(nq_lister *lister, const uint8_t *prefix, nq_error *err);
nq_status nq_lister_flush(nq_lister *lister, nq_error *err);
void nq_lister_free(nq_lister *lister);
