/* The sparse join: visits each hit, which is a pair of a probe and a lane that do not clash. Best where hits are rare.
 *
 * Testing a probe against a slice gives 512 bits, one for each lane, and nearly all are zero. A loop that looked for
 * the others would mispredict at every hit. So a batch of probes goes through three stages without such a branch:
 *
 *   1. test_probes stores those bits, and a summary with one bit for each word of 32 lanes that is not zero.
 *   2. The bits that are set in the summary are listed, which gives the words that hold a hit.
 *   3. The bits that are set in those words are listed, which gives the hits.
 *
 * A bit is known by its position, which has the probe's row in its high half. The low half is at first the index of a
 * word among the batch's, and for a hit its lane. The hit's cell has that row and the lane's column. It is seldom in a
 * near cache, so it is only prefetched at first, and visited after the next batch's tests. */

enum { SET_WORDS = NQ_SLICE_LANES / 32, BATCH_WORDS = STAGED * SET_WORDS };

/* The low half of a position for 0, or the high one for 1. A load of its own is faster than taking the word apart. */
KERNEL_INLINE size_t half_of(const uint32_t *position, int half)
{
    uint16_t value;
    memcpy(&value, (const char *)position + half * sizeof value, sizeof value);
    return value;
}

/* Words that still have a bit set. */
typedef struct {
    _Alignas(64) uint32_t bits[BATCH_WORDS + WORDS];
    _Alignas(64) uint32_t first[BATCH_WORDS + WORDS]; /* the position of the word's bit 0 */
} word_list;

typedef struct {
    nq_lane_set partners[STAGED];
    union {
        volatile uint16_t of_probe[STAGED][2]; /* volatile, or the compiler gathers them in a vector one by one */
        _Alignas(64) uint32_t words[STAGED];   /* their high halves are unused */
    } summary;
} test_results;

/* About 100 KB, on the stack. */
typedef struct {
    tree_walk walk;
    nq_u128 *total; /* of the pairs' weights, which the band's cells hold; NULL to count the pairs in those */
    test_results results;
    word_list words;
    _Alignas(64) uint32_t positions[2 * BATCH_WORDS + WORDS];
    uint32_t hit_cells[2 * BATCH_WORDS]; /* that have been prefetched, but not visited */
    size_t hit_count;
} sparse_walk;

KERNEL_INLINE void test_probes(int digits, tree_walk *walk, size_t begin, size_t count, test_results *results)
{
    const nq_band *band = walk->band;
    const nq_placements probes = band->probes;
    staged_batch batch;
    staged_probes staged = staged_in(&batch);
    for (size_t i = 0; i < count; i += WORDS)
        stage_probes(&staged, i, &probes, begin + i, digits);
    for (size_t i = 0; i < count; i += WORDS) {
        prefetch_ahead(walk, WORDS / 2);
        UNROLLED
        for (size_t j = 0; j < WORDS; j++) {
            staged_probe probe = staged_at(&staged, i + j, digits);
            unsigned summary = 0;
            UNROLLED
            for (int v = 0; v < PARTS; v++) {
                words lanes = parts_of(&results->partners[i + j])[v] = partners(band, probe, digits, v);
                summary |= words_nonzero(lanes) << v * WORDS;
            }
            results->summary.of_probe[i + j][0] = (uint16_t)summary;
        }
    }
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

/* Lists the words of so many probes that hold a hit. Returns how many they are. Each has its row in the high bits of
 * `rows`. */
KERNEL_INLINE size_t find_words(sparse_walk *s, const uint32_t *rows, size_t probes)
{
    word_list *list = &s->words;
    uint32_t *found = s->positions;
    size_t count = 0, left = 0;
    for (size_t i = 0; i < probes; i += WORDS) {
        words probe = words_iota() + (uint32_t)i, tested = (words)(probe < (uint32_t)probes) & UINT16_MAX;
        words row = words_load(rows + i) >> NQ_ROW_SHIFT;
        left = add_words(list, left, words_load(s->results.summary.words + i) & tested, row << 16 | probe * SET_WORDS);
    }
    while (left) {
        size_t taken = left;
        left = take_lowest_bits(list, left, found + count);
        count += taken;
    }
    for (size_t i = 0; i < count; i += WORDS)
        words_store(list->first + i, words_load(found + i) >> 16 << 16 | words_load(found + i) % SET_WORDS * 32);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(&list->bits[i], (const char *)s->results.partners + half_of(&found[i], 0) * sizeof(uint32_t),
               sizeof(uint32_t));
    return count;
}

/* Of the hits' cells. Few hits meet a large cell even where most bands have one, so those get a second look. */
KERNEL_INLINE uint64_t add_up_weights(const sparse_walk *s)
{
    const nq_band *band = s->walk.band;
    const uint16_t *cells = band->cells;
    uint64_t total = 0, seen = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < s->hit_count; i++) {
        uint64_t weight = cells[s->hit_cells[i]];
        total += weight;
        seen |= weight;
    }
    for (size_t i = 0; seen & NQ_LARGE_CELL && i < s->hit_count; i++)
        if (cells[s->hit_cells[i]] & NQ_LARGE_CELL)
            total += nq_matrix_high(band->weights, band->window, s->hit_cells[i]) - NQ_LARGE_CELL;
    return total;
}

static void visit_hits(sparse_walk *s)
{
    if (s->total)
        *s->total += add_up_weights(s);
    else
        for (size_t i = 0; i < s->hit_count; i++)
            nq_cell_add(s->walk.band->cells + s->hit_cells[i], 1);
    s->hit_count = 0;
}

/* Prefetches the cells of the hits in so many words, once those that were prefetched before have been visited. */
static void list_hits(sparse_walk *s, size_t left, const uint16_t *columns)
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
            size_t cell = columns[half_of(&s->positions[i], 0)] * height + half_of(&s->positions[i], 1);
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
    const uint32_t *rows = band->quarter->centre.wide ? band->probes.tag : band->probes.footprint;
    for (; begin < end; begin += STAGED) {
        size_t count = NQ_MIN(end - begin, STAGED);
        WITH_CONSTANT_DIGITS(test_probes, band->quarter->digits, walk, begin, count, &s->results);
        list_hits(s, find_words(s, rows + begin, count), slice->columns);
    }
}

static bool sparse_weigh(const nq_tree *tree, nq_band *band, nq_u128 *total)
{
    sparse_walk s; /* too large to be cleared for each band */
    s.walk = (tree_walk){.band = band, .join = join_sparse};
    s.total = total;
    s.hit_count = 0;
    bool done = walk_tree(&s.walk, tree);
    visit_hits(&s);
    return done;
}

static bool sparse_fill(const nq_tree *tree, nq_band *band)
{
    return sparse_weigh(tree, band, NULL);
}
