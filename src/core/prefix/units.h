/* The units of the prefix method: for each class of edge queens, the placements of the first `depth` rows.
 * So consecutive units have the same board, and the vector search can take hundreds at once. */
#pragma once

#include "core/method.h"
#include "core/prefix/edges.h"
#include "core/prefix/walk.h"

/* What this method keeps in the position of an nq_start. */
typedef struct {
    uint32_t edges; /* the code of the class of edge queens */
    uint8_t columns[NQ_MAX_N];
} nq_prefix;

nq_prefix nq_prefix_at(const nq_start *start);

/* The start of the unit that the walk stands on, in that class of edge queens, but without the unit's number. */
nq_start nq_prefix_start(uint32_t edges, const nq_walk *walk);

/* Stands on a unit. It starts zeroed, but for the flag of its walk. It points into itself, so it cannot be copied. */
typedef struct {
    const nq_problem *problem;
    nq_edges edges;
    nq_walk walk;
} nq_cursor;

/* Each returns false if there is no such unit, or if the walk gave up. */
bool nq_cursor_first(nq_cursor *cursor, const nq_problem *problem);
bool nq_cursor_next(nq_cursor *cursor);
void nq_cursor_seek(nq_cursor *cursor, const nq_problem *problem, const nq_start *start);

nq_status nq_prefix_plan(nq_plan *plan, nq_error *err);
void nq_prefix_locate(const nq_plan *plan, nq_start *start);
int nq_prefix_compare(const nq_plan *plan, const uint8_t *columns, const nq_start *start);
