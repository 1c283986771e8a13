/* A board as somebody wrote it down. Unlike an nq_board it may be wrong in any way, and nothing is derived from it. */
#pragma once

#include "base/numbers.h"
#include "base/text.h"

typedef struct {
    int n;
    uint32_t queens[NQ_MAX_N], forbidden[NQ_MAX_N]; /* the columns of each row */
    uint64_t lines[NQ_MAX_N];                       /* on which each row stands in its file */
    uint32_t gaps; /* the rows that have a blank line, or the end of an array, before them */
} nq_diagram;

typedef struct {
    int row, column;
} nq_square;

/* Finds the first queen, row by row, that an earlier one attacks. That is pair[1], and the earlier one is pair[0]. */
bool nq_diagram_find_attack(const nq_diagram *board, nq_square pair[2]);

/* "the queens at row 0, column 0 and row 2, column 2 (from 0) attack each other". Both count from `first`. */
nq_phrase nq_attack_text(const nq_square pair[2], int first);
