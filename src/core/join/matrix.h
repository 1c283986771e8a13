/* A colour's pairs, counted by the columns of the board that they use. A pair belongs to the cell whose row stands for
 * the probe's set of columns, and whose column for the lane's. */
#pragma once

#include "core/split/symmetry.h"

enum {
    NQ_TILE = 32,
    NQ_MAX_SETS = 12896 /* 16 choose 8, in whole tiles */
};

/* A matrix is made of square tiles, row after row of them, and a tile's cells lie column after column.
 * Cells saturate at UINT16_MAX, and whatever reads them checks for that (matrix.inc). */
typedef struct {
    uint16_t *cells;
    size_t width; /* a multiple of NQ_TILE */
} nq_matrix;

static inline size_t nq_cell_index(nq_matrix matrix, size_t row, size_t column)
{
    return (row - row % NQ_TILE) * matrix.width + column * NQ_TILE + row % NQ_TILE;
}

static inline void nq_cell_add(uint16_t *cell, unsigned count)
{
    *cell = (uint16_t)NQ_MIN(*cell + count, UINT16_MAX);
}

/* The symmetry weights of the cells of the larger colour's matrix. */
typedef struct {
    _Alignas(64) uint16_t of_row[2][NQ_MAX_SETS]; /* in a column that is not tied, and in one that is */
    nq_column_weight of_column[NQ_MAX_SETS];
    unsigned largest_cell; /* one less than a power of two, and so small that any weight times it fits 16 bits */
} nq_factors;
