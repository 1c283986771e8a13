/* The sparse join: visits each surviving pair. Best where almost all clash.
 *
 * The work goes in stages, each a short loop without a branch on its data: the probes that have a partner,
 * then their words of 32 lanes that hold one, then a bit of each word at a time. */

enum { SET_WORDS = NQ_SLICE_LANES / 32, BATCH_WORDS = STAGED * SET_WORDS + WORDS };

/* A place is a row's first cell in the band, times NQ_SLICE_LANES, plus a lane. */
typedef struct {
    size_t count;
    _Alignas(64) uint32_t bits[BATCH_WORDS];
    _Alignas(64) uint32_t place[BATCH_WORDS]; /* of bit 0 */
} hit_words;

KERNEL_INLINE size_t add_hit_words(hit_words *hits, size_t at, words bits, words place)
{
    unsigned keep = words_nonzero(bits);
    pack plan = pack_plan(keep);
    words_pack(hits->bits + at, plan, bits);
    words_pack(hits->place + at, plan, place);
    return at + mask_count(keep);
}

/* Stages those of `count` probes from `begin` on that have a partner, with their rows. Returns how many. */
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

/* Lists the words of their partners that are not zero. */
KERNEL_INLINE void find_hits(int digits, const tree_walk *walk, size_t begin, size_t end, hit_words *hits)
{
    enum { TOGETHER = AHEAD / PARTS };
    staged_probes found;
    _Alignas(64) uint32_t row[STAGED];
    const nq_band *band = walk->band;
    size_t partnered = find_partnered(digits, band, begin, end - begin, &found, row), count = 0;
    for (size_t i = partnered; i % TOGETHER; i++)
        found.of_digit[0][i] = 0;
    for (size_t i = 0; i < partnered; i += WORDS) { /* nq_cell_index, of column 0 */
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

/* Takes the lowest bit off each word, and drops the words that this empties. */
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
