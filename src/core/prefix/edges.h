/* How the prefix method uses the board's eight symmetries: it sorts solutions into classes by their queens on the
 * edges.
 *
 * A solution has a queen on each edge. In 1 3 5 7 2 0 6 4, the top and bottom queens stand in columns 1 and 4, and the
 * left and right ones in rows 5 and 3. So its class is (1, 4, 5, 3). Rotating and mirroring the board gives seven other
 * classes with equally many solutions. Only the least of the eight is searched, and its solutions count 8 times; or
 * fewer, where some of the images are the same class.
 *
 * A queen in a corner covers two edges, and no solution has two such. It is put at the top left, which leaves only the
 * transposition. The class is then the column c of the queen in row 1. The queen in column 1 must lie below row c, and
 * the weight is 8. */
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
