/* The vector loops that move counts between a matrix (matrix.h) and the 16-bit cells of a band (band.h). */

enum { FACTOR_BITS = 3 };
_Static_assert(NQ_MAX_WEIGHT <= 1 << FACTOR_BITS, "a low count times a weight must fit a low part");

static __attribute__((noinline)) void add_large_cells(nq_matrix *matrix, size_t first, const halves *counts,
                                                      const halves *factors, int shift)
{
    for (size_t i = 0; i < HALVES; i++)
        nq_matrix_add(matrix, first + i, (uint64_t)(*counts)[i] * (*factors)[i] << shift);
}

/* Adds (counts * factors) << shift to the cells from `first` on. `low` and `bits` are the matrix's own. */
KERNEL_INLINE void add_cells(nq_matrix *matrix, uint16_t *low, int bits, size_t first, halves counts, halves factors,
                             int shift)
{
    uint16_t fits = (uint16_t)nq_low_bits(bits), small = shift ? 0 : fits >> FACTOR_BITS;
    halves sum = halves_load(low + first) + counts * factors;
    if (__builtin_expect(words_nonzero((words)((counts & (uint16_t)~small) | (sum & (uint16_t)~fits))), 0))
        add_large_cells(matrix, first, (halves[]){counts}, (halves[]){factors}, shift);
    else
        halves_store(low + first, sum);
}

static bool cells_fit(const uint16_t *cells, size_t count, unsigned largest)
{
    halves beyond = {0};
    for (size_t i = 0; i < count; i += HALVES)
        beyond |= (halves)(halves_load(cells + i) > (uint16_t)largest);
    return !words_nonzero((words)beyond);
}

static void add_window(const uint16_t *cells, nq_window window, nq_matrix *matrix)
{
    uint16_t *low = matrix->low;
    int bits = matrix->bits;
    for (size_t column = 0; column < window.columns; column++)
        for (size_t row = 0; row < window.rows; row += HALVES, cells += HALVES)
            add_cells(matrix, low, bits, window.first_cell + column * window.height + row, halves_load(cells),
                      (halves){0} + 1, 0);
}

static bool copy_window(const nq_matrix *matrix, nq_window window, uint16_t *cells)
{
    const uint16_t *low = matrix->low, *high = matrix->has_high ? matrix->high : NULL;
    halves any = {0};
    for (size_t column = 0; column < window.columns; column++)
        for (size_t row = 0; row < window.rows; row += HALVES, cells += HALVES) {
            size_t first = window.first_cell + column * window.height + row;
            halves copy = halves_load(low + first);
            if (high)
                copy |= (halves)(halves_load(high + first) != 0) & (uint16_t)NQ_LARGE_CELL;
            halves_store(cells, copy);
            any |= copy;
        }
    return words_nonzero((words)any);
}

static nq_u128 dot_product(const uint16_t *cells, nq_window window, const uint16_t *parts)
{
    nq_u128 total = 0;
    for (size_t column = 0; column < window.columns;) {
        words low = {0}, high = {0}; /* each takes at most 2^16 terms of 16 bits */
        for (size_t end = NQ_MIN(column + UINT16_MAX * HALVES / window.rows, window.columns); column < end; column++)
            for (size_t row = 0; row < window.rows; row += HALVES, cells += HALVES) {
                words cell = (words)halves_load(cells);
                words part = (words)halves_load(parts + window.first_cell + column * window.height + row);
                words products = (cell & 0xffff) * (part & 0xffff) + (cell >> 16) * (part >> 16);
                low += products & 0xffff;
                high += products >> 16;
            }
        total += words_sum(low) + (words_sum(high) << 16);
    }
    return total;
}
