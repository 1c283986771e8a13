/* The dense join: counts the hits of every cell by population count. Best where many pairs survive.
 *
 * The four lanes of a nibble share a column of the matrix. So counting the bits of each nibble adds a probe's hits to
 * 128 counts at once.
 *
 * To spare the loop from asking where a row ends, the counts run on from row to row, modulo 256, and after every second
 * probe they are stored for that probe's row. A row ends with two sentinels, so the last store for it has all of its
 * probes and none of the next row's. Its own counts are then the difference from the row before: running counts of 3, 3
 * and 8 mean rows with 3, 0 and 5 hits. Those go to the cells 32 rows at a time. */

enum { NIBBLES = NQ_SLICE_LANES / NQ_NIBBLE, STRIDE = 32, AT_ONCE = 16, RING = 2 * NQ_TILE, SPILL_BIT = 0x80 };
_Static_assert(SPILL_BIT - 1 + STRIDE * NQ_NIBBLE <= UINT8_MAX,
               "a row's count must fit a byte until it is next checked");
_Static_assert(1 + NQ_TILE + STRIDE / NQ_DENSE_SENTINELS <= RING,
               "a stride must not overwrite rows that are still needed");

/* A byte for each nibble of a slice: first the low nibbles of its bytes, then the high ones. */
typedef struct {
    bytes part[2 * PARTS];
} nibble_counts;

KERNEL_INLINE size_t column_of_count(const nq_slice *slice, size_t count)
{
    return slice->columns[count % (NIBBLES / 2) * 2 + count / (NIBBLES / 2)];
}

/* Adds a tile's height of rows, from `first` on, to the band's cells, and prefetches the cells of the next tile. It
 * finds several columns before it writes to any, for the reason given at filter_probes. */
static void add_tile_rows(const nibble_counts *ring, size_t first, const nq_slice *slice, const nq_band *band)
{
    enum { PAIRS = 4 };
    size_t height = band->rows;
    for (size_t row = first; row < NQ_MIN(first + NQ_TILE, band->sentinels / NQ_DENSE_SENTINELS); row += HALVES)
        for (size_t v = 0; v < 2 * PARTS; v++) {
            halves square[HALVES];
            uint16_t *cells = band->cells + row;
            const nibble_counts *rows = ring + row % RING, *before = ring + (row - 1) % RING;
            UNROLLED
            for (size_t i = 0; i < HALVES; i++)
                square[i] = (halves)(rows[i].part[v] - (i ? rows + i - 1 : before)->part[v]);
            transpose_halves(square);
            UNROLLED
            for (size_t i = 0; i < HALVES; i += PAIRS) {
                halves *sums[2 * PAIRS];
                UNROLLED
                for (size_t j = 0; j < 2 * PAIRS; j++)
                    sums[j] = (halves *)(cells + column_of_count(slice, 2 * (v * HALVES + i) + j) * height);
                UNROLLED
                for (size_t j = 0; j < 2 * PAIRS; j++) {
                    __builtin_prefetch((uint16_t *)sums[j] + NQ_TILE, 0, 2);
                    *sums[j] = halves_add_saturated(*sums[j], (halves)(square[i + j / 2] >> (int)(j % 2 * 8) & 255));
                }
            }
        }
}

/* Moves what a row has so far straight to its cells. */
static void spill_row(nibble_counts *ring, size_t row, const nq_slice *slice, const nq_band *band)
{
    const uint8_t *after = (uint8_t *)&ring[row % RING], *before = (uint8_t *)&ring[(row - 1) % RING];
    for (size_t count = 0; count < NIBBLES; count++)
        nq_cell_add(band->cells + column_of_count(slice, count) * band->rows + row,
                    (uint8_t)(after[count] - before[count]));
    ring[row % RING] = ring[(row - 1) % RING];
}

/* Runs the sum on over a few staged probes. `place` has the offset of each one's row in the ring; those are read
 * first, for the reason given at filter_probes. */
KERNEL_INLINE void count_probes(int digits, const nq_band *band, const staged_probes *staged, size_t first,
                                const uint32_t *place, nibble_counts *ring, nibble_counts *sum)
{
    size_t offset[AT_ONCE / 2];
    UNROLLED
    for (size_t i = 0; i < AT_ONCE / 2; i++)
        offset[i] = place[first + 2 * i + 1];
    UNROLLED
    for (size_t i = 0; i < AT_ONCE / 2; i++) {
        UNROLLED
        for (int v = 0; v < PARTS; v++) {
            bytes counts[2];
            nibble_popcounts((bytes)partners(band, staged_at(staged, first + 2 * i, digits), digits, v),
                             (bytes)partners(band, staged_at(staged, first + 2 * i + 1, digits), digits, v), counts);
            sum->part[v] += counts[0];
            sum->part[PARTS + v] += counts[1];
        }
        UNROLLED
        for (int v = 0; v < 2 * PARTS; v++)
            ((nibble_counts *)((char *)ring + offset[i]))->part[v] = sum->part[v];
    }
}

KERNEL_INLINE void count_pairs(int digits, tree_walk *walk, const nq_slice *slice, size_t begin, size_t end)
{
    const nq_band *band = walk->band;
    const nq_placements probes = band->probes;
    nibble_counts sum = {0}, ring[RING];
    ring[RING - 1] = sum;
    size_t added = 0;
    for (; begin < end; begin += STAGED) {
        staged_batch batch;
        staged_probes staged = staged_in(&batch);
        _Alignas(64) uint32_t place[STAGED];
        size_t count = nq_round_up(NQ_MIN(end - begin, STAGED), STRIDE);
        for (size_t i = 0; i < count; i += WORDS) {
            stage_probes(&staged, i, &probes, begin + i, digits);
            words_store(place + i,
                        (words_load(probes.footprint + begin + i) >> NQ_ROW_SHIFT) % RING * (uint32_t)sizeof sum);
        }
        for (size_t i = 0; i < count; i += STRIDE) {
            UNROLLED
            for (size_t j = 0; j < STRIDE; j += AT_ONCE)
                count_probes(digits, band, &staged, i + j, place, ring, &sum);
            prefetch_ahead(walk, STRIDE / 4);
            size_t row = probes.footprint[begin + i + STRIDE - 1] >> NQ_ROW_SHIFT;
            bytes grown = {0};
            UNROLLED
            for (int v = 0; v < 2 * PARTS; v++)
                grown |= sum.part[v] - ring[(row - 1) % RING].part[v];
            if (__builtin_expect(words_nonzero((words)(grown & SPILL_BIT)), 0)) {
                spill_row(ring, row, slice, band);
                sum = ring[row % RING];
            }
            if (row >= added + NQ_TILE) {
                add_tile_rows(ring, added, slice, band);
                added += NQ_TILE;
            }
        }
    }
    for (size_t row = band->sentinels / NQ_DENSE_SENTINELS; row < band->rows;
         row++) /* those that only fill the last tile */
        ring[row % RING] = sum;
    add_tile_rows(ring, added, slice, band);
}

static void join_dense(tree_walk *walk, const nq_slice *slice, size_t begin, size_t end)
{
    nq_band *band = walk->band;
    for (size_t i = end; i < end + STRIDE; i++) { /* the last sentinel, again */
        band->probes.footprint[i] = band->probes.footprint[end - 1];
        band->probes.code[i] = band->probes.tag[i] = 0;
    }
    WITH_CONSTANT_DIGITS(count_pairs, band->quarter->digits, walk, slice, begin, end);
}

static bool dense_fill(const nq_tree *tree, nq_band *band)
{
    return walk_tree(&(tree_walk){.band = band, .join = join_dense}, tree);
}
