/* All eight symmetries for the row-by-row method, as classes of edge queens.
 *
 * A solution has a queen on each of the four edges. Of the eight images of those four positions only the least is
 * searched, and its solutions are weighted by the number of distinct images. A queen in a corner covers two edges,
 * and no solution has two such, so only its transposition is left to break: there the class is the column c of the
 * queen in row 1, the queen in column 1 must lie below row c, and the weight is 8. */
#pragma once

#include "core/problem.h"

typedef struct {
    /* From the high byte down: the column of the top queen and of the bottom one, the row of the left queen and of
     * the right one. A corner class is c << 16. Without symmetry, and below N = 4, the only class is 0. */
    uint32_t code;
    int weight;
    nq_board board;
} nq_edges;

/* Finds the first class whose code is at least `from`. False if there is none. */
bool nq_edges_find(const nq_problem *problem, uint32_t from, nq_edges *edges);
