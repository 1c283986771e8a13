/* The sparse join: filters the probes down a tree, and visits each surviving pair. Best where almost all clash.
 *
 * At a leaf the work goes in stages, each a short loop without a branch on its data: the probes that have a partner,
 * then their words of 32 lanes that hold one, then a bit of each word at a time. */

enum { BATCH = 64, BLOCK_WORDS = NQ_SLICE_LANES / 32, BATCH_WORDS = (BATCH + 32) * BLOCK_WORDS + LANES };

/* A walk either adds up the cells of its pairs, which are weights then, or counts its pairs into them. */
typedef struct {
    const nq_side *side;
    const nq_tree *tree;
    nq_band *band;
    nq_matrix matrix;
    bool weigh;
    nq_u128 total;
} tree_walk;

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

/* Copies the probes that have a partner, from *next on, until there are BATCH or more. */
KERNEL_INLINE void find_partnered(int digits, const nq_band *band, size_t *next, size_t end, nq_placements *found)
{
    const nq_placements probes = band->probes;
    size_t i = *next, at = 0;
    for (; i < end && at < BATCH; i += 32) {
        words marks = {0};
        UNROLLED
        for (int j = 0; j < 32; j++) {
            words any = {0};
            UNROLLED
            for (int v = 0; v < PARTS; v++)
                any |= partners(band, &probes, i + j, digits, v);
            marks = words_mark(marks, any, 1U << j);
        }
        uint32_t keep = words_union(marks) & nq_low_bits((int)NQ_MIN(end - i, 32));
        UNROLLED
        for (int j = 0; j < 32; j += LANES)
            at = copy_probes(found, at, &probes, i + j, keep >> j & lanes_within(LANES), digits > NQ_CODE_DIGITS);
    }
    *next = i;
    found->size = at;
}

/* Lists the words of their partners that are not zero. */
KERNEL_INLINE void find_hits(int digits, const tree_walk *walk, size_t *next, size_t end, hit_words *hits)
{
    enum { AHEAD = PARTS < 4 ? 4 / PARTS : 1 };
    uint32_t key[BATCH + 64], code[BATCH + 64], tag[BATCH + 64];
    nq_placements found = {.key = key, .code = code, .tag = tag};
    const nq_band *band = walk->band;
    find_partnered(digits, band, next, end, &found);
    memset(code + found.size, 0, AHEAD * sizeof *code);
    size_t count = 0;
    uint32_t row_step = (uint32_t)walk->matrix.width * NQ_SLICE_LANES;
    for (size_t i = 0; i < found.size; i += AHEAD) {
        words bits[AHEAD * PARTS], place[AHEAD * PARTS];
        UNROLLED
        for (int k = 0; k < AHEAD * PARTS; k++) {
            bits[k] = partners(band, &found, i + k / PARTS, digits, k % PARTS);
            place[k] = (words_iota() + k % PARTS * LANES) * 32 + (key[i + k / PARTS] >> NQ_KEY_DIAGONALS) * row_step;
        }
        UNROLLED
        for (int k = 0; k < AHEAD * PARTS; k++)
            count = add_hit_words(hits, count, bits[k], place[k]);
    }
    hits->count = count;
}

/* Takes the lowest bit off each word, and drops the words that this empties. */
KERNEL_INLINE void take_lowest_bits(hit_words *hits, uint32_t *places)
{
    size_t count = hits->count, left = 0;
    words_store(hits->bits + count, (words){0});
    for (size_t i = 0; i < count; i += LANES) {
        words bits = words_load(hits->bits + i), place = words_load(hits->place + i), lowest = bits & -bits;
        words_store(places + i, place + words_bit_index(lowest));
        left = add_hit_words(hits, left, bits ^ lowest, place);
    }
    hits->count = left;
}

static void visit_hits(tree_walk *walk, hit_words *hits, const uint16_t *columns)
{
    uint16_t *cells = walk->matrix.cells;
    uint64_t total = 0; /* at most 32 * BATCH_WORDS weights of 16 bits */
    while (hits->count) {
        _Alignas(64) uint32_t places[BATCH_WORDS];
        size_t count = hits->count;
        take_lowest_bits(hits, places);
        if (walk->weigh) {
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++)
                total += cells[places[i] / NQ_SLICE_LANES + columns[places[i] % NQ_SLICE_LANES]];
        } else {
            for (size_t i = 0; i < count; i++) {
                uint16_t *cell = &cells[places[i] / NQ_SLICE_LANES + columns[places[i] % NQ_SLICE_LANES]];
                *cell = (uint16_t)(*cell + (*cell != UINT16_MAX));
            }
        }
    }
    walk->total += total;
}

static __attribute__((noinline)) void join_leaf(tree_walk *walk, const nq_node *leaf, size_t begin, size_t end)
{
    const nq_quarter *probes = &walk->side->quarter;
    const nq_block *slice = (const nq_block *)walk->tree->slices.data + leaf->with * nq_slice_blocks(probes->n);
    const uint16_t *columns = (const uint16_t *)walk->tree->columns.data + (size_t)leaf->with * NQ_SLICE_LANES;
    fill_tables(walk->band, probes, slice, leaf->key);
    while (begin < end) {
        hit_words hits;
        WITH_CONSTANT_DIGITS(find_hits, probes->digits, walk, &begin, end, &hits);
        visit_hits(walk, &hits, columns);
    }
}

static size_t copy_avoiding(const tree_walk *walk, size_t begin, size_t end, uint32_t diagonals, size_t at)
{
    return walk->side->quarter.digits > NQ_CODE_DIGITS
               ? filter_probes(&walk->band->probes, begin, end, diagonals, at, true)
               : filter_probes(&walk->band->probes, begin, end, diagonals, at, false);
}

/* The probes [begin, end) are the top of the band's stack of lists. */
static bool walk_tree(tree_walk *walk, int32_t id, size_t begin, size_t end)
{
    while (id >= 0 && begin < end) {
        const nq_node *node = &walk->tree->nodes[id];
        size_t copy = nq_round_up(end, LANES);
        if (node->leaf)
            join_leaf(walk, node, begin, end);
        else if (!nq_placements_reserve(&walk->band->probes, copy + (end - begin)) ||
                 !walk_tree(walk, node->with, copy, copy_avoiding(walk, begin, end, node->key, copy)))
            return false;
        id = node->without;
    }
    return true;
}

static bool walk_trees(tree_walk *walk)
{
    for (size_t i = 0; i < walk->side->tree_count; i++) {
        walk->tree = &walk->side->trees[i];
        if (!walk_tree(walk, 0, 0, walk->band->probes.size))
            return false;
    }
    return true;
}

static bool sparse_fill(const nq_side *side, nq_band *band, nq_matrix cells)
{
    return walk_trees(&(tree_walk){.side = side, .band = band, .matrix = cells});
}

static bool sparse_weigh(const nq_side *side, nq_band *band, nq_matrix weights, nq_u128 *total)
{
    tree_walk walk = {.side = side, .band = band, .matrix = weights, .weigh = true};
    bool done = walk_trees(&walk);
    *total += walk.total;
    return done;
}
