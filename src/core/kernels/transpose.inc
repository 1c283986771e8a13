/* Transposes squares of 16-bit numbers. To zip two rows is to interleave their items. Zipping each of the first n / 2
 * rows with its partner among the last n / 2, log2(n) times over, transposes n by n items. */

/* Each piece of 16 bytes, taken across the 8 rows, is a square by itself. */
KERNEL_INLINE void transpose_within_pieces(halves rows[8])
{
    UNROLLED
    for (int size = 1; size < 8; size *= 2) {
        halves zipped[8];
        UNROLLED
        for (size_t i = 0; i < 4; i++)
            zip_halves(rows[i], rows[i + 4], zipped + 2 * i);
        UNROLLED
        for (size_t i = 0; i < 8; i++)
            rows[i] = zipped[i];
    }
}

/* A square of halves, one row to a vector: first each square of 8 by 8, and then the square of those squares. */
KERNEL_INLINE void transpose_halves(halves square[HALVES])
{
    enum { PIECES = HALVES / 8 };
    UNROLLED
    for (halves *rows = square; rows < square + HALVES; rows += 8)
        transpose_within_pieces(rows);
#if VECTOR_BYTES > 16
    UNROLLED
    for (halves *rows = square; rows < square + 8; rows++) {
        UNROLLED
        for (int size = 1; size < PIECES; size *= 2) {
            halves zipped[PIECES];
            UNROLLED
            for (size_t i = 0; i < PIECES / 2; i++)
                zip_pieces(rows[8 * i], rows[8 * (i + PIECES / 2)], zipped + 2 * i);
            UNROLLED
            for (size_t i = 0; i < PIECES; i++)
                rows[8 * i] = zipped[i];
        }
    }
#endif
}
