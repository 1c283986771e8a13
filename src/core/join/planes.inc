/* The plane join: adds up the hits of each row for all lanes at once, and never looks at a single one. Best on large
 * boards, where many pairs survive.
 *
 * Testing a probe gives a bit for each lane. Those bits are added up as binary numbers in four bit planes: plane i has
 * bit i of every lane's count. So a few logic operations, those of a circuit's adder, add a probe to all 512 counts.
 * Here is a row with three probes, and a slice of eight lanes:
 *
 *                a b c d e f g h
 *   probe 1      . 1 . . 1 . . .
 *   probe 2      . 1 . 1 1 . . .
 *   probe 3      . . . . 1 . . 1
 *                ---------------
 *   plane 0      0 0 0 1 1 0 0 1
 *   plane 1      0 1 0 0 1 0 0 0
 *   the counts   0 2 0 1 3 0 0 1
 *
 * Probes are added in fours, called quartets. A count that passes 15 carries out of the last plane. That is rare, and
 * each such carry goes straight to its cell. After 64 rows, a plane tile, plane_tile.inc adds the counts to their
 * cells.
 *
 * The filters do not keep a probe's row for this join. Each row ends with one sentinel (band.h), so the number of
 * sentinels before a probe is its row. */

enum { QUARTET = 4 }; /* probes that are added in one step */

typedef struct {
    tree_walk walk;
    plane_tile tile;
    staged_probes staged; /* all that reach the slice */

    /* For each row, and for one more, where its probes begin among those. The room beyond is for what the last vectors
     * find after the list's end. */
    uint32_t starts[1 + NQ_MAX_BAND_ROWS + 2 * FILTER_STEP];
} plane_walk;

/* Adds a bit of each lane to a plane, and returns the carries. */
KERNEL_INLINE words half_add(words *plane, words a)
{
    words carries = *plane & a;
    *plane ^= a;
    return carries;
}

/* The same for two bits of each lane. */
KERNEL_INLINE words full_add(words *plane, words a, words b)
{
    words carries = words_majority(*plane, a, b);
    *plane ^= a ^ b;
    return carries;
}

/* Adds each carry out of the last plane to its cell. It is inlined, as a call would push the planes out of their
 * registers. */
KERNEL_INLINE void add_carries(const plane_tile *tile, size_t row, const words carries[PARTS])
{
    nq_lane_set lanes;
    UNROLLED
    for (int v = 0; v < PARTS; v++)
        parts_of(&lanes)[v] = carries[v];
    for (size_t i = 0; i < NQ_LENGTH(lanes.bits); i++)
        for (uint64_t rest = lanes.bits[i]; rest; rest &= rest - 1) {
            size_t column = tile->slice->columns[64 * i + __builtin_ctzll(rest)];
            nq_cell_add(tile->band->cells + column * tile->band->rows + tile->first_row + row, 1 << PLANES);
        }
}

/* Begins the planes with the 0 to 3 probes that make no whole quartet. Three are always tested, which saves a branch:
 * those that are too many get the table entry of a blank. */
KERNEL_INLINE void add_leftovers(int digits, const nq_band *band, const staged_probes *staged, size_t first,
                                 size_t count, words planes[PARTS][PLANES])
{
    words hits[QUARTET - 1][PARTS];
    UNROLLED
    for (size_t i = 0; i < QUARTET - 1; i++) {
        staged_probe probe = staged_at(staged, first + i, digits);
        probe.of_pair[0] &= -(uint32_t)(i < count);
        UNROLLED
        for (int v = 0; v < PARTS; v++)
            hits[i][v] = partners(band, probe, digits, v);
    }
    UNROLLED
    for (int v = 0; v < PARTS; v++) {
        planes[v][0] = hits[0][v];
        planes[v][1] = full_add(&planes[v][0], hits[1][v], hits[2][v]);
        planes[v][2] = planes[v][3] = (words){0};
    }
}

/* Adds a quartet of probes to the planes. Returns whether there are carries out of the last. */
KERNEL_INLINE bool add_quartet(int digits, const nq_band *band, const staged_probes *staged, size_t first,
                               words planes[PARTS][PLANES], words carries[PARTS])
{
    words twos[QUARTET / 2][PARTS], any = {0};
    UNROLLED
    for (size_t i = 0; i < QUARTET / 2; i++) {
        staged_probe a = staged_at(staged, first + 2 * i, digits), b = staged_at(staged, first + 2 * i + 1, digits);
        UNROLLED
        for (int v = 0; v < PARTS; v++)
            twos[i][v] = full_add(&planes[v][0], partners(band, a, digits, v), partners(band, b, digits, v));
    }
    UNROLLED
    for (int v = 0; v < PARTS; v++) {
        words fours = full_add(&planes[v][1], twos[0][v], twos[1][v]);
        any |= carries[v] = half_add(&planes[v][3], half_add(&planes[v][2], fours));
    }
    return words_nonzero(any);
}

/* Counts some rows of the plane tile: `rows` has a bit for each. If they are too short to have a whole quartet, the
 * compiler can drop the work on the two upper planes. */
KERNEL_INLINE void count_rows(int digits, plane_walk *p, uint64_t rows, bool have_quartets)
{
    const nq_band *band = p->walk.band;
    const staged_probes staged = p->staged;
    const uint32_t *starts = p->starts + p->tile.first_row;
    for (; rows; rows &= rows - 1) {
        size_t row = __builtin_ctzll(rows), first = starts[row], sentinel = starts[row + 1] - 1;
        size_t leftovers = (sentinel - first) % QUARTET;
        words planes[PARTS][PLANES], carries[PARTS];
        prefetch_ahead(&p->walk, 1);
        add_leftovers(digits, band, &staged, first, leftovers, planes);
        for (size_t i = first + leftovers; have_quartets && i < sentinel; i += QUARTET)
            if (__builtin_expect(add_quartet(digits, band, &staged, i, planes, carries), 0))
                add_carries(&p->tile, row, carries);
        store_row(&p->tile, row, planes);
    }
}

/* A bit for each row of the plane tile that has at least so many probes. */
KERNEL_INLINE uint64_t rows_with(const plane_walk *p, uint32_t probes)
{
    typedef int32_t signed_words __attribute__((vector_size(VECTOR_BYTES)));
    const uint32_t *starts = p->starts + p->tile.first_row;
    uint64_t rows = 0;
    UNROLLED
    for (size_t row = 0; row < NQ_PLANE_TILE; row += WORDS) {
        signed_words with_sentinel = (signed_words)(words_load(starts + row + 1) - words_load(starts + row));
        rows |= (uint64_t)words_nonzero((words)(with_sentinel > (int32_t)probes)) << row;
    }
    return rows;
}

/* Counts the rows without a whole quartet, then those with one, with two and so on, and at last all the long ones.
 * Taken from top to bottom, their lengths would vary so much that the CPU mispredicted the end of nearly every one. */
KERNEL_INLINE void count_tile(int digits, plane_walk *p, uint64_t rows)
{
    enum { MANY_QUARTETS = 4 };
    uint64_t longer = rows_with(p, QUARTET);
    count_rows(digits, p, rows & ~longer, false);
    for (uint32_t quartets = 1; (rows = longer); quartets++) {
        longer = quartets < MANY_QUARTETS ? rows_with(p, (quartets + 1) * QUARTET) : 0;
        count_rows(digits, p, rows & ~longer, true);
    }
}

/* Stages the probes [begin, end) in the room above them, and finds where each row starts. */
static void stage_rows(plane_walk *p, size_t begin, size_t end)
{
    const nq_band *band = p->walk.band;
    const nq_placements probes = band->probes;
    size_t room = room_above(end), found = 1;
    const staged_probes staged = p->staged =
        (staged_probes){{probes.footprint + room, probes.code + room, probes.tag + room}};
    int digits = band->quarter->digits;
    words next = words_iota() + 1;
    p->starts[0] = 0;
    for (size_t i = 0; i < end - begin + QUARTET;
         i += FILTER_STEP) { /* add_leftovers may look beyond the last sentinel */
        unsigned sentinels[AHEAD];
        UNROLLED
        for (size_t v = 0; v < AHEAD; v++) {
            words code = words_load(probes.code + begin + i + v * WORDS);
            sentinels[v] = words_disjoint(code, code);
            stage_probes(&staged, i + v * WORDS, &probes, begin + i + v * WORDS, digits);
        }
        UNROLLED
        for (size_t v = 0; v < AHEAD; v++, next += WORDS) {
            words_pack(p->starts + found, pack_plan(sentinels[v]), next);
            found += mask_count(sentinels[v]);
        }
    }
    for (size_t row = band->sentinels; row % NQ_PLANE_TILE;
         row++) /* those that only fill the last plane tile are empty */
        p->starts[row + 1] = p->starts[row] + 1;
}

static void join_planes(tree_walk *walk, const nq_slice *slice, size_t begin, size_t end)
{
    plane_walk *p = (plane_walk *)walk;
    plane_tile *tile = &p->tile;
    stage_rows(p, begin, end);
    begin_slice(tile, slice);
    for (tile->first_row = 0; tile->first_row < walk->band->sentinels; tile->first_row += NQ_PLANE_TILE) {
        uint64_t used = rows_with(p, 1);
        if (!used)
            continue;
        for (uint64_t empty = ~used; empty; empty &= empty - 1) {
            prefetch_ahead(&p->walk, 1);
            store_row(tile, __builtin_ctzll(empty), (words[PARTS][PLANES]){0});
        }
        WITH_CONSTANT_DIGITS(count_tile, walk->band->quarter->digits, p, used);
        add_plane_tile(tile);
    }
}

static bool planes_fill(const nq_tree *tree, nq_band *band)
{
    plane_walk p = {.walk = {.band = band, .join = join_planes}, .tile.band = band};
    bool done = walk_tree(&p.walk, tree);
    empty_byte_cells(&p.tile, tree->columns);
    return done;
}
