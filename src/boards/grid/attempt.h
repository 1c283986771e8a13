/* One attempt to read a grid: takes rows in one dialect (row.h) until they make a square, or until that fails. It
 * changes nothing but its own memory, so that other dialects can be tried on the same text. */
#pragma once

#include "boards/grid/legend.h"
#include "boards/grid/row.h"

/* Holds the rows of the last attempt. Starts zeroed. */
typedef struct nq_grid_memory {
    wchar_t *cells; /* row after row */
    nq_place *places;
    uint64_t *lines;
    size_t cell_room, place_room, line_room;
    uint64_t last_line; /* of the last grid that was a board */
} nq_grid_memory;

typedef enum { NQ_SQUARE_GRID, NQ_RAGGED_ROW, NQ_TOO_FEW_ROWS, NQ_TOO_MANY_ROWS } nq_grid_form;

typedef struct {
    nq_dialect dialect;
    int n;    /* the width of the first row; 0 if there is none */
    int rows; /* of that width */
    nq_grid_form form;
    nq_place begin, flaw; /* of the first row; of what keeps the grid from being square */
    size_t first_length;  /* of the first row, in characters */
    int ragged_width;
    nq_cursor end; /* after the last row */
    nq_legend legend;

    /* A filler could also be no row at all: it is a ruled line, or a table's row of empty fields. */
    bool begins_with_filler, is_all_filler;
    bool met_comment;      /* a doubtful one */
    uint64_t comment_line; /* of the first that was left out, although it would have fitted as cells */
    uint64_t gap_line;     /* as in nq_diagram */
} nq_attempt;

/* Begins with `first`, which `after` is the cursor behind. With `is_alone`, no further row may follow the square, and
 * the first row may come after some empty ones. False when out of memory. */
bool nq_attempt_grid(nq_text *text, const nq_segment *first, nq_cursor after, nq_dialect dialect, bool is_alone,
                     nq_grid_memory *memory, nq_attempt *attempt);
