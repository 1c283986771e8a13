/* Chooses the dialect (row.h) of a grid. A single row cannot show it, so the rows are read in every dialect, and those
 * in which they make a square are kept. If that leaves two different boards, the file is ambiguous. */
#pragma once

#include "boards/grid/attempt.h"
#include "boards/notations/notation.h"

/* The outcome of all dialects. */
typedef struct {
    nq_attempt best;
    int merit;         /* of that; 0 if there is not even one row */
    nq_attempt rival;  /* another board that has as much merit, or one with an n of 0 */
    bool is_in_memory; /* the best is the last that was attempted */
} nq_grid_choice;

/* For the rows from `s` on, which `after` is the cursor behind. The reader's memory then has those of the best. */
nq_status nq_grid_choose(nq_reader *r, const nq_segment *s, nq_cursor after, nq_grid_choice *c, nq_error *err);

/* Whether every character has a meaning. */
static inline bool nq_is_clean(const nq_attempt *a)
{
    return !a->legend.counts[NQ_CELL_UNKNOWN];
}
