/* The sparse join: visits each hit, which is a pair of a probe and a lane that do not clash. Best where hits are rare.
 *
 * Testing a probe against a slice gives 512 bits, one for each lane, and nearly all are zero. A loop that looked for
 * the others would mispredict at every hit. So a batch of probes goes through three stages without such a branch:
 *
 *   1. test_probes stores those bits, and a summary with one bit for each word of 32 lanes that is not zero.
 *   2. The bits that are set in the summary are listed, which gives the words that hold a hit.
 *   3. The bits that are set in those words are listed, which gives the hits.
 *
 * A bit is known by its position: for a hit, probe * NQ_SLICE_LANES + lane. Its cell has the probe's row and the lane's
 * column. That is seldom in a near cache, so it is only asked for at first, and visited after the next batch's tests.
 */

enum { SET_WORDS = NQ_SLICE_LANES / 32, BATCH_WORDS = STAGED * SET_WORDS };

/* Words that still have a bit set. */
typedef struct {
    _Alignas(64) uint32_t bits[BATCH_WORDS + WORDS];
    _Alignas(64) uint32_t first[BATCH_WORDS + WORDS]; /* the position of the word's bit 0 */
} word_list;

typedef struct {
    nq_lane_set partners[STAGED];
    union {
        volatile uint16_t of_probe[STAGED + 1]; /* volatile, or the compiler gathers them in a vector one by one */
        _Alignas(64) uint32_t words[STAGED / 2];
    } summary;
} test_results;

/* About 100 KB, on the stack. */
typedef struct {
    tree_walk walk;
    nq_u128 *totals; /* of the pairs' weights, which the band's cells hold; NULL to count the pairs in those */
    test_results results;
    word_list words;
    _Alignas(64) uint32_t positions[2 * BATCH_WORDS + WORDS];
    uint32_t hit_cells[2 * BATCH_WORDS]; /* that have been asked for, but not visited */
    size_t hit_count;
} sparse_walk;

KERNEL_INLINE void test_probes(int digits, const nq_band *band, size_t begin, size_t count, test_results *results)
{
    const nq_placements probes = band->probes;
    staged_probes staged;
    for (size_t i = 0; i < count; i += WORDS)
        stage_probes(&staged, i, &probes, begin + i, digits);
    for (size_t i = 0; i < count; i += WORDS) {
        UNROLLED
        for (size_t j = 0; j < WORDS; j++) {
            unsigned summary = 0;
            UNROLLED
            for (int v = 0; v < PARTS; v++) {
                words lanes = parts_of(&results->partners[i + j])[v] = partners(band, &staged, i + j, digits, v);
                summary |= words_nonzero(lanes) << v * WORDS;
            }
            results->summary.of_probe[i + j] = (uint16_t)summary;
        }
    }
    results->summary.of_probe[count] = 0; /* it may share a word with the last */
}

/* Writes those of the words that are not zero from index `at` on, and returns where they end. */
KERNEL_INLINE size_t add_words(word_list *list, size_t at, words bits, words first)
{
    unsigned keep = words_nonzero(bits);
    pack plan = pack_plan(keep);
    words_pack(list->bits + at, plan, bits);
    words_pack(list->first + at, plan, first);
    return at + mask_count(keep);
}

/* Takes the lowest bit out of each word and writes its position. Returns how many words have more. */
KERNEL_INLINE size_t take_lowest_bits(word_list *list, size_t count, uint32_t *positions)
{
    size_t left = 0;
    for (size_t i = 0; i < count; i += WORDS) {
        words bits = words_load(list->bits + i) & (words)(words_iota() < (uint32_t)(count - i));
        words first = words_load(list->first + i), lowest = bits & -bits;
        words_store(positions + i, first + words_bit_index(lowest));
        left = add_words(list, left, bits ^ lowest, first);
    }
    return left;
}

/* Lists the words of so many probes that hold a hit. Returns how many they are. */
KERNEL_INLINE size_t find_words(sparse_walk *s, size_t probes)
{
    word_list *list = &s->words;
    uint32_t *found = s->positions;
    size_t count = 0, left = 0;
    for (size_t i = 0; 2 * i < probes; i += WORDS) {
        words index = words_iota() + (uint32_t)i, tested = (words)(index * 2 < (uint32_t)probes);
        left = add_words(list, left, words_load(s->results.summary.words + i) & tested, index * 32);
    }
    while (left) {
        size_t taken = left;
        left = take_lowest_bits(list, left, found + count);
        count += taken;
    }
    for (size_t i = 0; i < count; i += WORDS)
        words_store(list->first + i, words_load(found + i) * 32);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(&list->bits[i], (const char *)s->results.partners + found[i] * sizeof(uint32_t), sizeof(uint32_t));
    return count;
}

KERNEL_INLINE uint64_t add_up(const uint16_t *cells, const sparse_walk *s)
{
    uint64_t total = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < s->hit_count; i++)
        total += cells[s->hit_cells[i]];
    return total;
}

static void visit_hits(sparse_walk *s)
{
    const nq_band *band = s->walk.band;
    if (s->totals) {
        s->totals[0] += add_up(band->cells, s);
        s->totals[1] += band->high ? add_up(band->high, s) : 0;
    } else {
        for (size_t i = 0; i < s->hit_count; i++)
            nq_cell_add(band->cells + s->hit_cells[i], 1);
    }
    s->hit_count = 0;
}

/* Asks for the cells of the hits in so many words, once those that were asked for before have been visited.
 * `footprints` are those of the batch's probes, which name their rows. */
static void list_hits(sparse_walk *s, size_t left, const uint32_t *footprints, const uint16_t *columns)
{
    const uint16_t *cells = s->walk.band->cells;
    size_t height = s->walk.band->rows;
    while (left) {
        size_t count = 0;
        while (left && count < BATCH_WORDS) {
            size_t taken = left;
            left = take_lowest_bits(&s->words, left, s->positions + count);
            count += taken;
        }
        visit_hits(s);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) {
            size_t position = s->positions[i], row = footprints[position / NQ_SLICE_LANES] >> NQ_FOOTPRINT_BITS;
            size_t cell = columns[position % NQ_SLICE_LANES] * height + row;
            __builtin_prefetch(cells + cell, 0, 2);
            s->hit_cells[i] = (uint32_t)cell;
        }
        s->hit_count = count;
    }
}

static void join_sparse(tree_walk *walk, const nq_slice *slice, size_t begin, size_t end)
{
    sparse_walk *s = (sparse_walk *)walk;
    nq_band *band = walk->band;
    for (; begin < end; begin += STAGED) {
        size_t count = NQ_MIN(end - begin, STAGED);
        WITH_CONSTANT_DIGITS(test_probes, band->quarter->digits, band, begin, count, &s->results);
        list_hits(s, find_words(s, count), band->probes.footprint + begin, slice->columns);
    }
}

static bool sparse_weigh(const nq_tree *tree, nq_band *band, nq_u128 totals[2])
{
    sparse_walk s; /* too large to be cleared for each band */
    s.walk = (tree_walk){band, join_sparse};
    s.totals = totals;
    s.hit_count = 0;
    bool done = walk_tree(&s.walk, tree);
    visit_hits(&s);
    return done;
}

static bool sparse_fill(const nq_tree *tree, nq_band *band)
{
    return sparse_weigh(tree, band, NULL);
}
