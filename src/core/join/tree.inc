/* Walks a tree (tree.h) with a band's probes: filters them at each fork, and hands each slice those that reach it. Each
 * filtered copy goes on top of the band's list of probes, as on a stack. */

typedef struct tree_walk {
    nq_band *band;
    /* The tables are filled. At room_above(end), the list has room for as many probes again. */
    void (*join)(struct tree_walk *walk, const nq_slice *slice, size_t begin, size_t end);
    const char *ahead, *ahead_end; /* what has not been prefetched of the next slice */
} tree_walk;

enum { AHEAD = 4, FILTER_STEP = AHEAD * WORDS, LINE_WORDS = 16, PREFETCH_WORDS = 6 * LINE_WORDS };

/* Copies the probes of [begin, end) that avoid the diagonals to position `at`, and returns where they end. It may use
 * FILTER_STEP items after `end`. Their codes are always copied, and the other words if asked for.
 *
 * Where the CPU does not let loads pass stores of unknown address, as on most cloud machines, each packing store
 * would stall the next test. So here and in the other packing loops, the tests of several vectors come first. */
KERNEL_INLINE size_t filter_probes(const nq_placements *list, size_t begin, size_t end, uint32_t diagonals, size_t at,
                                   bool tags, bool footprints)
{
    const nq_placements probes = *list;
    memset(probes.footprint + end, 0xff, FILTER_STEP * sizeof *probes.footprint);
    for (size_t i = begin; i < end; i += FILTER_STEP) {
        words footprint[AHEAD], code[AHEAD];
        unsigned keep[AHEAD];
        UNROLLED
        for (size_t line = 0; line < FILTER_STEP / 2; line += LINE_WORDS) { /* the copy grows by about half a step */
            if (footprints)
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
            if (footprints)
                words_pack(probes.footprint + at, plan, footprint[v]);
            words_pack(probes.code + at, plan, code[v]);
            at += mask_count(keep[v]);
        }
    }
    return at;
}

/* Copying is most of a filter's work, so it copies only the words that are still needed below the fork. A fork's own
 * forks come before its slices, so the next node tells whether any filter follows. */
static __attribute__((noinline)) size_t filter_at_fork(const nq_band *band, const nq_node *fork, size_t begin,
                                                       size_t end, size_t at)
{
    const nq_placements *list = &band->probes;
    bool wide = band->quarter->centre.wide, footprints = !wide || !fork[1].slice;
    if (band->quarter->digits > NQ_CODE_DIGITS || (wide && band->join == NQ_JOIN_SPARSE))
        return footprints ? filter_probes(list, begin, end, fork->footprint, at, true, true)
                          : filter_probes(list, begin, end, fork->footprint, at, true, false);
    return footprints ? filter_probes(list, begin, end, fork->footprint, at, false, true)
                      : filter_probes(list, begin, end, fork->footprint, at, false, false);
}

/* Where the next list of the stack begins. */
KERNEL_INLINE size_t room_above(size_t end)
{
    return nq_round_up(end + FILTER_STEP, WORDS);
}

/* Prefetches some more cache lines of the next slice, which is seldom in a cache. The joins call this now and then: a
 * core has room for only a few such requests at a time, and waits or drops them if they come all at once. */
KERNEL_INLINE void prefetch_ahead(tree_walk *walk, size_t lines)
{
    if (walk->ahead >= walk->ahead_end)
        return;
    UNROLLED
    for (size_t i = 0; i < lines; i++)
        __builtin_prefetch(walk->ahead + i * sizeof(nq_lane_set), 0, 2);
    walk->ahead += lines * sizeof(nq_lane_set);
}

/* The last node is a slice, so there is always one to prefetch. */
KERNEL_INLINE void visit_slice(tree_walk *walk, const nq_tree *tree, size_t id, size_t begin, size_t end)
{
    const nq_node *node = &tree->nodes[id], *next = &tree->nodes[NQ_MIN(id + 1, tree->node_count - 1)];
    while (!next->slice)
        next++;
    fill_tables(walk->band, node->slice, node->footprint);
    walk->ahead = (const char *)next->slice;
    walk->ahead_end = walk->ahead + nq_slice_bytes(walk->band->quarter->centre.n);
    prefetch_ahead(walk, 16);
    walk->join(walk, node->slice, begin, end);
    while (walk->ahead < walk->ahead_end)
        prefetch_ahead(walk, 4);
}

/* The probes [begin, end) are the top of the band's stack of lists. */
static bool walk_nodes(tree_walk *walk, const nq_tree *tree, size_t id, size_t last, size_t begin, size_t end)
{
    nq_placements *probes = &walk->band->probes;
    while (id < last) {
        if (nq_cancelled(walk->band->quarter->cancel))
            return false;
        const nq_node *node = &tree->nodes[id++];
        size_t copy = room_above(end);
        if (!nq_placements_reserve(probes, copy + (end - begin)))
            return false;
        if (node->slice) {
            visit_slice(walk, tree, id - 1, begin, end);
            continue;
        }
        size_t copy_end = filter_at_fork(walk->band, node, begin, end, copy);
        if (copy_end - copy > walk->band->sentinels && !walk_nodes(walk, tree, id, node->end, copy, copy_end))
            return false;
        id = node->end;
    }
    return true;
}

static bool walk_tree(tree_walk *walk, const nq_tree *tree)
{
    return walk_nodes(walk, tree, 0, tree->node_count, 0, walk->band->probes.size);
}
