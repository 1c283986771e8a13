/* Filters a band's probes down a tree, and hands each slice the probes that reach it. */

typedef struct tree_walk {
    nq_band *band;
    void (*join)(struct tree_walk *walk, const nq_slice *slice, size_t begin, size_t end); /* the tables are filled */
} tree_walk;

enum { AHEAD = 4, FILTER_STEP = AHEAD * WORDS, LINE_WORDS = 16, PREFETCH_WORDS = 6 * LINE_WORDS };

/* Copies the probes of [begin, end) that avoid the diagonals to position `at`, and returns where they end. It may use
 * FILTER_STEP items after `end`. A tag matters only beyond NQ_CODE_DIGITS.
 *
 * Where the CPU does not let loads pass stores of unknown address, as on most cloud machines, each packing store
 * would stall the next test. So here and in the other packing loops, the tests of several vectors come first. */
KERNEL_INLINE size_t filter_probes(const nq_placements *list, size_t begin, size_t end, uint32_t diagonals, size_t at,
                                   bool tags)
{
    const nq_placements probes = *list;
    memset(probes.footprint + end, 0xff, FILTER_STEP * sizeof *probes.footprint);
    for (size_t i = begin; i < end; i += FILTER_STEP) {
        words footprint[AHEAD], code[AHEAD];
        unsigned keep[AHEAD];
        UNROLLED
        for (size_t line = 0; line < FILTER_STEP / 2; line += LINE_WORDS) { /* the copy grows by about half a step */
            __builtin_prefetch(probes.footprint + at + PREFETCH_WORDS + line);
            __builtin_prefetch(probes.code + at + PREFETCH_WORDS + line);
        }
        UNROLLED
        for (size_t v = 0; v < AHEAD; v++) {
            footprint[v] = words_load(probes.footprint + i + v * WORDS);
            code[v] = words_load(probes.code + i + v * WORDS);
            keep[v] = words_disjoint(footprint[v], (words){0} + diagonals);
        }
        UNROLLED
        for (size_t v = 0; v < AHEAD; v++) {
            pack plan = pack_plan(keep[v]);
            if (tags)
                words_pack(probes.tag + at, plan, words_load(probes.tag + i + v * WORDS));
            words_pack(probes.footprint + at, plan, footprint[v]);
            words_pack(probes.code + at, plan, code[v]);
            at += mask_count(keep[v]);
        }
    }
    return at;
}

KERNEL_INLINE void prefetch_next_slice(const nq_tree *tree, size_t id, int n)
{
    while (id < tree->node_count && !tree->nodes[id].slice)
        id++;
    for (size_t at = 0; id < tree->node_count && at < nq_slice_bytes(n); at += sizeof(nq_lane_set))
        __builtin_prefetch((const char *)tree->nodes[id].slice + at, 0, 2);
}

/* The probes [begin, end) are the top of the band's stack of lists. */
static bool walk_nodes(tree_walk *walk, const nq_tree *tree, size_t id, size_t last, size_t begin, size_t end)
{
    nq_placements *probes = &walk->band->probes;
    while (id < last) {
        if (nq_cancelled(walk->band->quarter->cancel))
            return false;
        const nq_node *node = &tree->nodes[id++];
        if (node->slice) {
            fill_tables(walk->band, node->slice, node->footprint);
            prefetch_next_slice(tree, id, walk->band->quarter->n); /* any sooner, and it would hold the tables up */
            walk->join(walk, node->slice, begin, end);
            continue;
        }
        size_t copy = nq_round_up(end + FILTER_STEP, WORDS);
        if (!nq_placements_reserve(probes, copy + (end - begin)))
            return false;
        size_t copy_end = walk->band->quarter->digits > NQ_CODE_DIGITS
                              ? filter_probes(probes, begin, end, node->footprint, copy, true)
                              : filter_probes(probes, begin, end, node->footprint, copy, false);
        if (copy_end - copy > walk->band->marks && !walk_nodes(walk, tree, id, node->end, copy, copy_end))
            return false;
        id = node->end;
    }
    return true;
}

static bool walk_tree(tree_walk *walk, const nq_tree *tree)
{
    return walk_nodes(walk, tree, 0, tree->node_count, 0, walk->band->probes.size);
}
