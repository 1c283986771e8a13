/* Multiplies the two colours' matrices cell by cell. Each function is false if a cell is too large for 16 bits. */

typedef uint16_t eight __attribute__((vector_size(16), may_alias));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (eight){__VA_ARGS__})
#endif

/* Interleaving the upper and lower four rows three times transposes 8 by 8 cells. */
KERNEL_INLINE void transpose_tile(const uint16_t *from, size_t from_width, uint16_t *to, size_t to_width)
{
    eight rows[4][8];
    UNROLLED
    for (size_t i = 0; i < 8; i++)
        rows[0][i] = *(const eight *)(from + i * from_width);
    UNROLLED
    for (int round = 0; round < 3; round++) {
        UNROLLED
        for (size_t i = 0; i < 4; i++) {
            rows[round + 1][2 * i] = SHUFFLE(rows[round][i], rows[round][i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
            rows[round + 1][2 * i + 1] = SHUFFLE(rows[round][i], rows[round][i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
        }
    }
    UNROLLED
    for (size_t i = 0; i < 8; i++)
        *(eight *)(to + i * to_width) = rows[3][i];
}

/* One colour's probes use the columns of the board that the other's lanes use. So the weights of a band of rows are
 * those columns of the smaller colour's cells, transposed, times their symmetry weights. `first` is a multiple of 8. */
static bool make_weights(nq_matrix cells, const nq_factors *factors, size_t first, size_t rows, nq_matrix weights)
{
    enum { LINE = 32 }; /* cells in a cache line */
    for (size_t line = 0; line < weights.width; line += LINE)
        for (size_t row = 0; row < rows; row += 8)
            for (size_t column = line; column < line + LINE; column += 8)
                transpose_tile(cells.cells + column * cells.width + first + row, cells.width,
                               weights.cells + row * weights.width + column, weights.width);
    halves seen = {0};
    for (size_t row = 0; row < rows; row++) {
        nq_column_weight own = factors->of_row[first + row];
        const halves *factor = (const halves *)factors->of_column[own.tied];
        halves *weight = (halves *)(weights.cells + row * weights.width);
        for (size_t v = 0; v < weights.width / (2 * LANES); v++) {
            seen |= weight[v];
            weight[v] *= factor[v] * (uint16_t)own.factor;
        }
    }
    return !words_nonzero((words)(seen & (uint16_t)~factors->largest_cell));
}

static bool dot_product(nq_matrix cells, nq_matrix weights, size_t rows, nq_u128 *total)
{
    words seen = {0};
    for (size_t row = 0; row < rows; row++) {
        const words *cell = (const words *)(cells.cells + row * cells.width);
        const words *weight = (const words *)(weights.cells + row * cells.width);
        words low = {0}, high = {0}; /* a row has under 2^14 cells, and each adds under 2^16 */
        for (size_t v = 0; v < cells.width / (2 * LANES); v++) {
            /* Two products fit 32 bits while cells are below 2^15. */
            words products = (cell[v] & 0xffff) * (weight[v] & 0xffff) + (cell[v] >> 16) * (weight[v] >> 16);
            seen |= cell[v];
            low += products & 0xffff;
            high += products >> 16;
        }
        uint64_t sum = 0;
        for (int lane = 0; lane < LANES; lane++)
            sum += low[lane] + ((uint64_t)high[lane] << 16);
        *total += sum;
    }
    return !words_nonzero(seen & 0x80008000);
}
