/* Steps through the placements of a board's rows [top, depth) in lexicographic order. */
#pragma once

#include "base/cancel.h"
#include "core/board.h"

/* Starts zeroed, but for the first two. */
typedef struct {
    const atomic_bool *cancel; /* looked at once in a million steps, so a short walk always reaches its end */
    uint64_t last_step;        /* if not 0, it gives up when `steps` has come to this */
    uint64_t steps;
    bool gave_up; /* it returned false before its end; nq_walk_next would go on from there */

    const nq_board *board;
    int top, depth;
    uint8_t columns[NQ_MAX_N];
    uint32_t untried[NQ_MAX_N];
    nq_masks masks[NQ_MAX_N + 1]; /* at each row; masks[depth] is what the placement leaves */
} nq_walk;

/* Goes to the first placement in which the rows above `top` have the given columns, which must be a placement.
 * False if there is none. The board must outlive the walk. */
bool nq_walk_first(nq_walk *walk, const nq_board *board, const uint8_t *columns, int top, int depth);

/* Goes to a placement of all rows above `depth`, from which the walk continues through all later ones. */
void nq_walk_resume(nq_walk *walk, const nq_board *board, const uint8_t *columns, int depth);

/* False at the end. */
bool nq_walk_next(nq_walk *walk);

/* Roughly which share of the walk lies before this placement, if each move of a row led to equally many. */
double nq_walk_share(const nq_walk *walk);

/* Passes over the placements that differ from this one in the last row only, up to `most` of them, without a step
 * for each. Returns how many. */
uint64_t nq_walk_skip(nq_walk *walk, uint64_t most);
