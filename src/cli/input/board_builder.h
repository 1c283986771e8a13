/* Puts a board together from its cells, whatever notation they were read in, and sees that it is square. */
#pragma once

#include <wchar.h>

#include "base/error.h"

typedef struct {
    int n;
    char cells[NQ_MAX_N * NQ_MAX_N + 1]; /* as nq_query takes them */
} nq_cells;

/* Starts zeroed, but for the first three. The reader keeps `line` and `column` at the character that it has come to. */
typedef struct {
    const char *name; /* of the file */
    int wanted;       /* N, or negative for any */
    nq_cells *board;

    int line, column; /* from 1 */
    int rows, cells;  /* finished rows, and cells of the next */
    int last_line;    /* of the last finished row */
} nq_board_builder;

/* Yields NQ_ERR_INPUT, with a message that says where the reader is. */
#define nq_fail_in_board(b, err, format, ...) \
    nq_fail(err, NQ_ERR_INPUT, "%s, line %d, column %d: " format, (b)->name, (b)->line, (b)->column, __VA_ARGS__)

/* Adds the cells that a character stands for. Fails if it stands for none. */
nq_status nq_board_builder_add(nq_board_builder *b, wchar_t character, nq_error *err);

/* A row without cells is no row. */
nq_status nq_board_builder_end_row(nq_board_builder *b, nq_error *err);

nq_status nq_board_builder_finish(nq_board_builder *b, nq_error *err);
