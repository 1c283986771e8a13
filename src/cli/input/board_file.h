/* Reads a board as people type or paste it. docs/solutions.md lists the forms. */
#pragma once

#include <stddef.h>

#include "cli/input/board_builder.h"

/* Errors begin with the name, the line and the column. `n` is the size that the board must have, or negative for any.
 */
nq_status nq_board_parse(const char *name, const void *data, size_t bytes, int n, nq_cells *board, nq_error *err);

/* The path "-" is standard input. */
nq_status nq_board_read(const char *path, int n, nq_cells *board, nq_error *err);
