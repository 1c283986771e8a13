/* A board as somebody wrote it down. Unlike an nq_board it may be wrong in any way, and nothing is derived from it. */
#pragma once

#include "base/numbers.h"
#include "base/text.h"

/* `check` takes boards up to this size, far beyond those that can be counted. */
enum { NQ_MAX_CHECKED_N = 1000000 };

typedef enum {
    NQ_NO_NOTATION,
    NQ_GRID,
    NQ_COLUMNS,
    NQ_DIGITS,
    NQ_PAIRS,
    NQ_SQUARES,
    NQ_MODEL,
    NQ_FEN,
    NQ_CSPLIB,
    NQ_SVG
} nq_notation;

typedef struct {
    int row, column;
    uint64_t line; /* of its file */
} nq_queen;

typedef struct {
    int n;
    nq_queen *queens; /* by row, and then by column */
    size_t queen_count;
    uint32_t forbidden[NQ_MAX_N]; /* the columns of each row; none on a larger board */

    nq_notation notation;
    uint64_t line;             /* on which it begins */
    const uint64_t *row_lines; /* of a grid; otherwise NULL */
    uint64_t gap_line;         /* if only some rows of a grid have a gap after them, the first such line */
} nq_diagram;

/* Finds the first queen that an earlier one attacks. That is pair[1], and the earliest of its attackers is pair[0].
 * `scratch` has room for 5 * n numbers. */
bool nq_diagram_find_attack(const nq_diagram *board, uint32_t *scratch, nq_queen pair[2]);

/* "the queens at row 0, column 0 and row 2, column 2 (from 0) attack each other". Both count from `first`. */
nq_phrase nq_attack_text(const nq_queen pair[2], int first);
