/* The sparse join: visits each hit, which is a pair of a probe and a lane that do not clash. Best where hits are rare.
 *
 * Testing a probe against a slice gives 512 bits, one for each lane, and nearly all are zero. A loop that looked for
 * the others would mispredict at every hit. So the zeros are squeezed out in three stages, each without such a branch:
 *
 *   1. find_partnered keeps the probes that have any hit.
 *   2. find_hits tests those again, and keeps the words of 32 lanes that are not zero.
 *   3. take_lowest_bits takes one hit out of every word, again and again until no word is left.
 *
 * A hit has to find its cell of the matrix, whose row comes from the probe and whose column from the lane. It carries
 * both in one number, its place: (index of the cell in that row and column 0) * NQ_SLICE_LANES + lane. */

enum { SET_WORDS = NQ_SLICE_LANES / 32, BATCH_WORDS = STAGED * SET_WORDS + WORDS };

/* Words that still hold a hit. */
typedef struct {
    size_t count;
    _Alignas(64) uint32_t bits[BATCH_WORDS];
    _Alignas(64) uint32_t place[BATCH_WORDS]; /* the place that a hit in the word's bit 0 would have */
} hit_words;

/* Writes those of the words that are not zero from position `at` on, and returns where they end. */
KERNEL_INLINE size_t add_hit_words(hit_words *hits, size_t at, words bits, words place)
{
    unsigned keep = words_nonzero(bits);
    pack plan = pack_plan(keep);
    words_pack(hits->bits + at, plan, bits);
    words_pack(hits->place + at, plan, place);
    return at + mask_count(keep);
}

/* Of `count` probes from `begin` on, leaves those with a hit in `staged`, and their footprints, which name their rows,
 * in `rows`. Returns how many. */
KERNEL_INLINE size_t find_partnered(int digits, const nq_band *band, size_t begin, size_t count, staged_probes *staged,
                                    uint32_t *rows)
{
    const nq_placements probes = band->probes;
    _Alignas(64) uint32_t found[STAGED];
    for (size_t i = 0; i < count; i += WORDS)
        stage_probes(staged, i, &probes, begin + i, digits);
    for (size_t i = 0; i < count; i += WORDS) {
        UNROLLED
        for (size_t j = 0; j < WORDS; j++) {
            words any = {0};
            UNROLLED
            for (int v = 0; v < PARTS; v++)
                any |= partners(band, staged, i + j, digits, v);
            found[i + j] = words_nonzero(any);
        }
    }
    size_t at = 0;
    for (size_t i = 0; i < count; i += WORDS) {
        unsigned keep = words_nonzero(words_load(found + i)) & words_within(count - i);
        pack plan = pack_plan(keep);
        words_pack(rows + at, plan, words_load(probes.footprint + begin + i));
        UNROLLED
        for (int digit = 0; digit < digits; digit++)
            words_pack(staged->of_digit[digit] + at, plan, words_load(staged->of_digit[digit] + i));
        at += mask_count(keep);
    }
    return at;
}

/* Lists the words that hold a hit, for at most STAGED probes. */
KERNEL_INLINE void find_hits(int digits, const tree_walk *walk, size_t begin, size_t end, hit_words *hits)
{
    enum { TOGETHER = AHEAD / PARTS }; /* probes that are tested before any is packed; see filter_probes */
    staged_probes found;
    _Alignas(64) uint32_t row[STAGED];
    const nq_band *band = walk->band;
    size_t partnered = find_partnered(digits, band, begin, end - begin, &found, row), count = 0;
    for (size_t i = partnered; i % TOGETHER; i++)
        found.of_digit[0][i] = 0;                   /* blanks fill up the last few */
    for (size_t i = 0; i < partnered; i += WORDS) { /* turns each footprint into the place of its row and lane 0 */
        words rows = words_load(row + i) >> NQ_FOOTPRINT_BITS, within = rows % NQ_TILE;
        words_store(row + i, ((rows - within) * (uint32_t)walk->matrix.width + within) * NQ_SLICE_LANES);
    }
    for (size_t i = 0; i < partnered; i += TOGETHER) {
        words bits[AHEAD], place[AHEAD];
        UNROLLED
        for (int k = 0; k < AHEAD; k++) {
            bits[k] = partners(band, &found, i + k / PARTS, digits, k % PARTS);
            place[k] = (words_iota() + k % PARTS * WORDS) * 32 + row[i + k / PARTS];
        }
        UNROLLED
        for (int k = 0; k < AHEAD; k++)
            count = add_hit_words(hits, count, bits[k], place[k]);
    }
    hits->count = count;
}

/* Takes the lowest hit out of each word and writes its place. Words that have no hit left are dropped. */
KERNEL_INLINE void take_lowest_bits(hit_words *hits, uint32_t *places)
{
    size_t count = hits->count, left = 0;
    words_store(hits->bits + count, (words){0});
    for (size_t i = 0; i < count; i += WORDS) {
        words bits = words_load(hits->bits + i), place = words_load(hits->place + i), lowest = bits & -bits;
        words_store(places + i, place + words_bit_index(lowest));
        left = add_hit_words(hits, left, bits ^ lowest, place);
    }
    hits->count = left;
}

KERNEL_INLINE size_t cell_of_place(uint32_t place, const uint16_t *columns)
{
    return place / NQ_SLICE_LANES + (size_t)columns[place % NQ_SLICE_LANES] * NQ_TILE;
}

/* With a total, adds each hit's cell to it. Without, adds 1 to each hit's cell. */
static void visit_hits(tree_walk *walk, hit_words *hits, const uint16_t *columns)
{
    uint16_t *cells = walk->matrix.cells;
    uint64_t total = 0; /* at most 32 * BATCH_WORDS weights of 16 bits */
    while (hits->count) {
        _Alignas(64) uint32_t places[BATCH_WORDS];
        size_t count = hits->count;
        take_lowest_bits(hits, places);
        if (walk->total) {
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++)
                total += cells[cell_of_place(places[i], columns)];
        } else {
            for (size_t i = 0; i < count; i++)
                nq_cell_add(cells + cell_of_place(places[i], columns), 1);
        }
    }
    if (walk->total)
        *walk->total += total;
}

static void join_sparse(tree_walk *walk, const nq_node *leaf, size_t begin, size_t end)
{
    const nq_quarter *probes = &walk->colour->quarter;
    fill_tables(walk->band, probes, leaf->slice, leaf->footprint);
    for (; begin < end; begin += STAGED) {
        hit_words hits;
        WITH_CONSTANT_DIGITS(find_hits, probes->digits, walk, begin, NQ_MIN(begin + STAGED, end), &hits);
        visit_hits(walk, &hits, leaf->slice->columns);
    }
}

static bool sparse_fill(const nq_colour *colour, nq_band *band, nq_matrix cells)
{
    return walk_trees(&(tree_walk){.colour = colour, .band = band, .join = join_sparse, .matrix = cells});
}

static bool sparse_weigh(const nq_colour *colour, nq_band *band, nq_matrix weights, nq_u128 *total)
{
    return walk_trees(
        &(tree_walk){.colour = colour, .band = band, .join = join_sparse, .matrix = weights, .total = total});
}
