/* Multiplies the two colours' matrices cell by cell. Each function is false if a cell is too large for 16 bits. */

/* One colour's probes use the columns of the board that the other's lanes use. So the weights of a band are those
 * columns of the smaller colour's cells, transposed, times their symmetry weights. */
static bool make_weights(nq_matrix cells, const nq_factors *factors, size_t first, size_t rows, nq_matrix weights)
{
    halves seen = {0};
    for (size_t row = 0; row < rows; row += HALVES)
        for (size_t column = 0; column < weights.width; column += HALVES) {
            const uint16_t *from = cells.cells + nq_cell_index(cells, column, first + row);
            uint16_t *to = weights.cells + nq_cell_index(weights, row, column);
            halves square[HALVES];
            UNROLLED
            for (size_t i = 0; i < HALVES; i++)
                seen |= square[i] = *(const halves *)(from + i * NQ_TILE);
            transpose_halves(square);
            UNROLLED
            for (size_t i = 0; i < HALVES; i++) {
                nq_column_weight own = factors->of_column[column + i];
                *(halves *)(to + i * NQ_TILE) =
                    square[i] * *(const halves *)&factors->of_row[own.tied][first + row] * (uint16_t)own.factor;
            }
        }
    return !words_nonzero((words)(seen & (uint16_t)~factors->largest_cell));
}

static bool dot_product(nq_matrix cells, nq_matrix weights, size_t rows, nq_u128 *total)
{
    const words *cell = (const words *)cells.cells, *weight = (const words *)weights.cells;
    words seen = {0};
    for (size_t v = 0, count = rows * cells.width / HALVES; v < count;) {
        words low = {0}, high = {0};
        for (size_t end = NQ_MIN(v + UINT16_MAX, count); v < end; v++) {
            /* Two products fit 32 bits while cells are below 2^15. */
            words products = (cell[v] & 0xffff) * (weight[v] & 0xffff) + (cell[v] >> 16) * (weight[v] >> 16);
            seen |= cell[v];
            low += products & 0xffff;
            high += products >> 16;
        }
        *total += words_sum(low) + (words_sum(high) << 16);
    }
    return !words_nonzero(seen & 0x80008000);
}
