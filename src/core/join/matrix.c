#include "core/join/matrix.h"

#include <string.h>

bool nq_matrix_clear(nq_matrix *matrix, size_t cells, int bits)
{
    matrix->cells = cells + NQ_TILE;
    matrix->bits = bits;
    matrix->has_high = matrix->overflowed = false;
    matrix->low = nq_buffer_zeroed(&matrix->low_memory, matrix->cells * sizeof *matrix->low);
    matrix->high = nq_buffer_reserve(&matrix->high_memory, matrix->cells * sizeof *matrix->high);
    return matrix->low && matrix->high;
}

void nq_matrix_free(nq_matrix *matrix)
{
    nq_buffer_free(&matrix->low_memory);
    nq_buffer_free(&matrix->high_memory);
}

void nq_matrix_add(nq_matrix *matrix, size_t cell, uint64_t count)
{
    uint64_t sum = matrix->low[cell] + count, high = sum >> matrix->bits;
    matrix->low[cell] = (uint16_t)(sum & nq_low_bits(matrix->bits));
    if (!high)
        return;
    if (!matrix->has_high)
        memset(matrix->high, 0, matrix->cells * sizeof *matrix->high);
    matrix->has_high = true;
    high += matrix->high[cell];
    matrix->overflowed |= high >> NQ_LOW_BITS != 0;
    matrix->high[cell] = (uint16_t)high;
}

uint64_t nq_matrix_high(const nq_matrix *matrix, nq_window window, size_t index)
{
    size_t cell = window.first_cell + index / window.rows * window.height + index % window.rows;
    return (uint64_t)matrix->high[cell] << matrix->bits;
}
