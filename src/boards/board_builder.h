/* Puts boards together from their cells, whatever notation those were read in, and sees that all are N by N. */
#pragma once

#include "base/listener.h"
#include "boards/diagram.h"
#include "boards/source.h"

/* The characters of --cells for a placed queen, a free cell and perhaps a forbidden one, and a 0. */
typedef wchar_t nq_alphabet[4];

/* How a file is to be read. */
typedef struct {
    int n; /* that the boards must have, or negative for any */
    bool one_based;
    nq_alphabet cells; /* empty if the file is to show its own */
    /* The file may hold any number of boards. They are meant as solutions, so a wrong size is a failed check. */
    bool is_list;
    nq_status (*take)(void *context, const nq_diagram *board, nq_error *err);
    void *context;
    nq_listener listener; /* for what is read one way, but may have been meant in another */
} nq_reading;

/* Starts zeroed, but for the first two. Its messages name the place that the source has come to. */
typedef struct {
    nq_source *source;
    nq_reading reading; /* its n is set by the first row, if not before */
    bool n_is_of_first_row;

    uint64_t boards; /* that are finished */
    nq_diagram board;
    int rows, cells; /* finished rows of that board, and cells of the next */
} nq_board_builder;

typedef enum { NQ_CELL_PLACED, NQ_CELL_FREE, NQ_CELL_FORBIDDEN } nq_cell;

#define nq_fail_in_board(b, err, ...) nq_fail_at((b)->source, (b)->source->place, err, NQ_ERR_INPUT, __VA_ARGS__)

/* The status for a board that has too few rows or too many, or a queen beyond its edge. */
static inline nq_status nq_misfit_status(const nq_board_builder *b)
{
    return b->reading.is_list ? NQ_ERR_CHECK : NQ_ERR_INPUT;
}

/* For a file that states its N. */
nq_status nq_board_builder_set_n(nq_board_builder *b, int64_t n, nq_error *err);

/* For a row of so many cells, or a list of so many columns: that is N, unless N is known already. */
void nq_board_builder_infer_n(nq_board_builder *b, int width);

/* For a board that ends at that place, with too few rows. */
nq_status nq_board_builder_refuse_end(const nq_board_builder *b, nq_place place, nq_error *err);

/* Why no further cell fits. */
nq_status nq_board_builder_refuse_cell(const nq_board_builder *b, nq_error *err);

static inline nq_status nq_board_builder_add(nq_board_builder *b, nq_cell cell, nq_error *err)
{
    if (b->cells == (b->reading.n < 0 ? NQ_MAX_N : b->reading.n) || (b->boards && !b->reading.is_list))
        return nq_board_builder_refuse_cell(b, err);
    if (cell != NQ_CELL_FREE)
        (cell == NQ_CELL_PLACED ? b->board.queens : b->board.forbidden)[b->rows] |= 1U << b->cells;
    b->cells++;
    return NQ_OK;
}

/* The last row of a board finishes it. A row without cells is only a gap. */
nq_status nq_board_builder_end_row(nq_board_builder *b, nq_error *err);

/* For a notation that names cells instead of drawing them. Its reader sets N, and marks the cells in `board` itself.
 * Rows for which it gives no line get this one. */
nq_status nq_board_builder_end_board(nq_board_builder *b, uint64_t line, nq_error *err);

/* At the end of the text: fails if a board is left unfinished. */
nq_status nq_board_builder_finish(nq_board_builder *b, nq_error *err);
