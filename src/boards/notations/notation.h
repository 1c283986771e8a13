/* A notation is one way to write boards down. Each has a file in this folder, and a row in board_file.c. */
#pragma once

#include "boards/board_builder.h"

typedef struct {
    /* Whether a text is meant to be in this notation, faults and all. It is the source's first block, from its first
     * character that is no space, quote or comma. */
    bool (*fits)(const wchar_t *text);
    /* Reads the builder's source to its end. */
    nq_status (*read)(nq_board_builder *b, nq_error *err);
} nq_notation;

extern const nq_notation nq_columns_notation, nq_csplib_notation, nq_fen_notation, nq_grid_notation,
    nq_squares_notation, nq_svg_notation;
