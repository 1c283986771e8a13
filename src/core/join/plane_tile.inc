/* The second half of the plane join (planes.inc): adds the counts of a plane tile, 64 rows by 512 lanes, to the cells.
 *
 * A row's counts belong in up to 512 different columns, which no vector can reach. But one lane's counts for 64 rows
 * belong side by side in one column. So the tile is transposed:
 *
 *   lane    a b c d e f g h                     row   0 1 2 ... 63
 *   row 0   0 2 0 1 3 0 0 1                  lane a   0 1 0 ...  0   --> added to the cells of a's column
 *   row 1   1 0 0 2 0 0 1 0       -->        lane b   2 0 0 ...  1   --> added to the cells of b's column
 *   row 2   0 0 0 0 0 0 0 0                  lane c   0 0 0 ...  0
 *   ...                                      ...
 *
 * Each lane's 64 bytes are added to one cache line of the band's byte cells. As soon as one of those reaches 128, the
 * line is emptied into the cells of 16 bits, so none can overflow. */

enum {
    PLANES = 4,
    PIECE_BYTES = 16, /* vectors shuffle fastest within pieces of this size */
    PIECES = sizeof(nq_lane_set) / PIECE_BYTES,
    BATCH_LANES = 8, /* so many add to their byte cells before those are checked */
    HALF_FULL = 0x80
};
_Static_assert(HALF_FULL - 1 + BATCH_LANES * ((1 << PLANES) - 1) <= UINT8_MAX,
               "a byte cell must hold what a batch adds, even if all its lanes have one column");

/* A byte for each row of a plane tile. */
typedef union {
    bytes part[PARTS];
    uint8_t of_row[NQ_PLANE_TILE];
} cache_line;

typedef struct {
    /* A nibble for each count. That of lane 4 * k + j in a row is nibble k of counts[j][row]. The spare row keeps the
     * four from falling into the same sets of the cache. */
    nq_lane_set counts[NQ_NIBBLE][NQ_PLANE_TILE + 1];
    uint32_t column_at[NQ_SLICE_LANES]; /* where each lane's byte cells begin: below 2^16 columns of 2^11 bytes */
    const nq_band *band;
    const nq_slice *slice;
    size_t first_row;

    /* The line that was emptied last. Its cells are seldom in a cache, so it waits here until the next one is. */
    cache_line waiting;
    size_t waiting_column, waiting_row;
} plane_tile;

KERNEL_INLINE void begin_slice(plane_tile *tile, const nq_slice *slice)
{
    uint32_t height = (uint32_t)nq_byte_cells_height(tile->band->rows);
    tile->slice = slice;
    for (size_t lane = 0; lane < NQ_SLICE_LANES; lane++)
        tile->column_at[lane] = slice->columns[lane] * height;
}

/* Swaps the bits of `high` that are in the mask with those of `low` that lie so much further up. */
KERNEL_INLINE void swap_bits(words *low, words *high, int distance, uint32_t mask)
{
    words change = (*low >> distance ^ *high) & mask;
    *low ^= change << distance;
    *high ^= change;
}

/* Turns a row's planes into nibbles, by transposing each square of 4 planes by 4 lanes. */
KERNEL_INLINE void store_row(plane_tile *tile, size_t row, words planes[PARTS][PLANES])
{
    UNROLLED
    for (int v = 0; v < PARTS; v++) {
        words *square = planes[v];
        swap_bits(&square[0], &square[1], 1, 0x55555555);
        swap_bits(&square[2], &square[3], 1, 0x55555555);
        swap_bits(&square[0], &square[2], 2, 0x33333333);
        swap_bits(&square[1], &square[3], 2, 0x33333333);
        UNROLLED
        for (int j = 0; j < NQ_NIBBLE; j++)
            parts_of(&tile->counts[j][row])[v] = square[j];
    }
}

KERNEL_INLINE cache_line *byte_cells_of(const nq_band *band, size_t column, size_t row)
{
    return (cache_line *)(band->byte_cells + column * nq_byte_cells_height(band->rows) + row);
}

/* The band may end half way down its last plane tile. */
static void add_to_cells(const nq_band *band, const cache_line *counts, size_t column, size_t first_row)
{
    for (size_t row = 0; row < NQ_MIN(band->rows - first_row, NQ_PLANE_TILE); row += HALVES) {
        halves *cells = (halves *)(band->cells + column * band->rows + first_row + row);
        uint16_t widened[HALVES];
        for (size_t i = 0; i < HALVES; i++)
            widened[i] = counts->of_row[row + i];
        *cells = halves_add_saturated(*cells, halves_load(widened));
    }
}

KERNEL_INLINE bool any_half_full(bytes cells)
{
    return words_nonzero((words)(cells & HALF_FULL));
}

/* Empties those lines of a batch of lanes that have a half full cell. */
static __attribute__((noinline)) void empty_full_lines(plane_tile *tile, size_t first_lane)
{
    const nq_band *band = tile->band;
    const uint16_t *columns = tile->slice->columns + first_lane;
    unsigned full = 0;
    UNROLLED
    for (size_t i = 0; i < BATCH_LANES; i++) {
        bytes seen = {0};
        for (int v = 0; v < PARTS; v++)
            seen |= byte_cells_of(band, columns[i * NQ_NIBBLE], tile->first_row)->part[v];
        full |= (unsigned)any_half_full(seen) << i;
    }
    for (; full; full &= full - 1) {
        size_t column = columns[(size_t)nq_lowest(full) * NQ_NIBBLE];
        for (size_t row = tile->first_row; row < tile->first_row + NQ_PLANE_TILE; row += NQ_TILE)
            __builtin_prefetch(band->cells + column * band->rows + row);
        add_to_cells(band, &tile->waiting, tile->waiting_column, tile->waiting_row);
        cache_line *line = byte_cells_of(band, column, tile->first_row);
        tile->waiting = *line;
        tile->waiting_column = column;
        tile->waiting_row = tile->first_row;
        *line = (cache_line){0};
    }
}

/* Ends a band's join with a tree of so many columns. */
static void empty_byte_cells(const plane_tile *tile, size_t columns)
{
    add_to_cells(tile->band, &tile->waiting, tile->waiting_column, tile->waiting_row);
    for (size_t column = 0; column < columns; column++)
        for (size_t row = 0; row < tile->band->rows; row += NQ_PLANE_TILE)
            add_to_cells(tile->band, byte_cells_of(tile->band, column, row), column, row);
}

/* Transposes one piece of all the rows, so that each of its 16 bytes makes a line. Zipping two rows' bytes gives
 * halves, and those are transposed in squares of 8 by 8. */
KERNEL_INLINE void transpose_piece(const char *piece, cache_line lines[PIECE_BYTES])
{
    enum { ROW_BYTES = sizeof(nq_lane_set), SQUARE_BYTES = PIECE_BYTES * ROW_BYTES };
    for (size_t v = 0; v < PARTS; v++, piece += (size_t)VECTOR_BYTES * ROW_BYTES) {
        halves squares[2][8];
        UNROLLED
        for (size_t i = 0; i < 8; i++) {
            halves zipped[2];
            zip_bytes(load_pieces(piece + 2 * i * ROW_BYTES, SQUARE_BYTES),
                      load_pieces(piece + (2 * i + 1) * ROW_BYTES, SQUARE_BYTES), zipped);
            squares[0][i] = zipped[0];
            squares[1][i] = zipped[1];
        }
        UNROLLED
        for (size_t half = 0; half < 2; half++) {
            transpose_within_pieces(squares[half]);
            UNROLLED
            for (size_t i = 0; i < 8; i++)
                lines[8 * half + i].part[v] = (bytes)squares[half][i];
        }
    }
}

/* The pieces are numbered through counts[0], then counts[1], and so on. A piece has every fourth lane from this one. */
KERNEL_INLINE size_t first_lane_of(size_t piece)
{
    return piece % PIECES * (NQ_SLICE_LANES / PIECES) + piece / PIECES % NQ_NIBBLE;
}

/* Adds the counts of a piece to their byte cells, and prefetches those of the next piece. It finds a batch's lines
 * before it writes to any, for the reason given at filter_probes. Inlined, it would leave the compiler short of
 * registers. */
static __attribute__((noinline)) void add_piece(plane_tile *tile, size_t piece)
{
    cache_line lines[PIECE_BYTES]; /* each has two lanes: one in its low nibbles, one in its high ones */
    transpose_piece((const char *)tile->counts[piece / PIECES] + piece % PIECES * PIECE_BYTES, lines);
    uint8_t *cells = tile->band->byte_cells + tile->first_row;
    const uint32_t *own = tile->column_at + first_lane_of(piece), *next = tile->column_at + first_lane_of(piece + 1);
#pragma GCC unroll 1
    for (size_t first = 0; first < 2 * (size_t)PIECE_BYTES; first += BATCH_LANES) {
        bytes *sums[BATCH_LANES], seen = {0};
        UNROLLED
        for (size_t i = 0; i < BATCH_LANES; i++)
            sums[i] = (bytes *)(cells + own[(first + i) * NQ_NIBBLE]);
        UNROLLED
        for (size_t i = 0; i < BATCH_LANES; i++) {
            __builtin_prefetch(cells + next[(first + i) * NQ_NIBBLE]);
            UNROLLED
            for (int v = 0; v < PARTS; v++)
                seen |= sums[i][v] += (bytes)((words)lines[first / 2 + i / 2].part[v] >> (int)(i % 2 * 4) & 0x0f0f0f0f);
        }
        if (__builtin_expect(any_half_full(seen), 0))
            empty_full_lines(tile, first_lane_of(piece) + first * NQ_NIBBLE);
    }
}

KERNEL_INLINE void add_plane_tile(plane_tile *tile)
{
    for (size_t piece = 0; piece < (size_t)NQ_NIBBLE * PIECES; piece++)
        add_piece(tile, piece);
}
