/* Lists the placements of a quarter board: some rows of one parity, across the columns of one parity.
 *
 * It adds one queen at a time. Level j holds the placements of the first j queens, sorted by their sets of columns, and
 * grows from level j - 1 by a vector filter (quarter.inc). The last level is never stored: it is listed set by set,
 * straight into the join. Consecutive units mostly differ in their rows with low numbers. So the first queen is that of
 * the row with the highest number, and the next unit keeps the levels that it has in common with this one. */
#pragma once

#include "base/buffer.h"
#include "base/cancel.h"
#include "core/board.h"
#include "core/join/lines.h"
#include "core/join/placements.h"

enum {
    NQ_MAX_QUEENS = 12,  /* of a quarter; spread.h rules out more at every N up to 32 */
    NQ_STORED_QUEENS = 8 /* deeper levels would take more memory than the tables they serve */
};

/* Where a quarter lies. Only its diagonals feel the shift, which may take rows off the board. */
typedef struct {
    nq_line_set rows;
    int shift; /* rows further down */
    int column_parity;
} nq_area;

/* A queen on one square. A colour has at most n diagonals each way. The sum diagonal is (row + column) / 2, and the
 * difference diagonal n + (column - row + n - 1) / 2. All that miss the board are 2n. */
typedef struct {
    uint64_t code; /* what it adds to a placement's code, and from bit 32 on to its tag */
    uint8_t sum, difference;
} nq_square;

typedef struct {
    uint32_t begin, end;
} nq_sublist;

typedef struct {
    int width, row_parity, column_parity, shift;
    nq_centre centre;
    int queens, stored, digits;
    int row[NQ_MAX_QUEENS];          /* among the lines of their parity, descending */
    unsigned allowed[NQ_MAX_QUEENS]; /* each queen's columns */
    unsigned usable;                 /* the columns that any row of its parity allows; no set may have others */
    nq_square square[NQ_MAX_QUEENS][NQ_MAX_LINES];
    uint32_t footprint[NQ_MAX_QUEENS][NQ_MAX_LINES]; /* of each square */
    nq_placements level[NQ_STORED_QUEENS + 1];
    const nq_board *board;     /* NULL for an empty one. It must not change. Its placed queens are left out */
    const atomic_bool *cancel; /* once it is set, all work on the quarter soon fails as if out of memory */
    nq_sublist *sublists;      /* for each column set, where it lies in the level of its size */
} nq_quarter;

/* A kernel's loop that makes a level from the one below. False when out of memory. */
typedef bool (*nq_level_grower)(nq_quarter *quarter, int level);

/* Makes a quarter, zeroed at first but for `board` and `cancel`, stand for that area. False when out of memory. */
bool nq_quarter_load(nq_quarter *quarter, nq_level_grower grow, nq_centre centre, nq_area area);
void nq_quarter_free(nq_quarter *quarter);
