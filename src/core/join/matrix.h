/* A matrix holds a colour's pairs, counted by the columns of the board that they use; or the weights of those pairs. A
 * cell's row stands for the probe's set of columns, and its column for the lane's. The cells lie column after column.
 *
 * A cell is `low + (high << bits)`, in two arrays: with 15 bits, 40000 is a low of 7232 and a high of 1. Nearly all
 * cells fit their low part, which keeps a matrix small enough for the caches. The high parts are not touched until some
 * cell needs one. */
#pragma once

#include "base/buffer.h"
#include "base/numbers.h"

enum {
    NQ_TILE = 32,       /* rows: a column's height is a multiple of this */
    NQ_LOW_BITS = 15,   /* so that two products of a part and 16 bits fit 32 */
    NQ_MAX_SETS = 12870 /* 16 choose 8 */
};

/* Is set in a copy of a low part whose cell also has a high part. */
enum { NQ_LARGE_CELL = 1 << NQ_LOW_BITS };

/* Starts zeroed. */
typedef struct {
    uint16_t *low, *high;
    size_t cells;
    int bits;        /* at most NQ_LOW_BITS */
    bool has_high;   /* until then, the high parts are zero whatever their memory holds */
    bool overflowed; /* some high part has outgrown NQ_LOW_BITS */
    nq_buffer low_memory, high_memory;
} nq_matrix;

/* Some rows of some columns of a matrix. */
typedef struct {
    size_t first_cell, height; /* height is from one column to the next */
    size_t rows, columns;
} nq_window;

/* Makes it so many cells of zero. Vectors may run a tile's height beyond them. False when out of memory. */
bool nq_matrix_clear(nq_matrix *matrix, size_t cells, int bits);
void nq_matrix_free(nq_matrix *matrix);

/* Adds to one cell. Vector loops call it for the few sums that do not fit a low part. */
void nq_matrix_add(nq_matrix *matrix, size_t cell, uint64_t count);

/* What the high part adds to a cell of a window, whose cells are numbered column after column. */
uint64_t nq_matrix_high(const nq_matrix *matrix, nq_window window, size_t index);

static inline size_t nq_matrix_height(size_t rows)
{
    return nq_round_up(rows, NQ_TILE);
}
