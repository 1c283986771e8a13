/* The vector loops of deal.c. */

/* For each diagonal, how many of the footprints have it. */
static void count_diagonals(const uint32_t *footprints, size_t count, uint32_t on[NQ_FOOTPRINT_BITS])
{
    words totals[NQ_FOOTPRINT_BITS] = {0};
    for (size_t i = 0; i < count;) {
        words counters[8] = {0}; /* each word holds four, of at most 255 footprints */
        for (size_t end = NQ_MIN(i + UINT8_MAX * WORDS, count); i < end; i += WORDS) {
            words footprint = words_load(footprints + i) & (words)(words_iota() < (uint32_t)(count - i));
            UNROLLED
            for (int bit = 0; bit < 8; bit++)
                counters[bit] += footprint >> bit & 0x01010101;
        }
        UNROLLED
        for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++)
            totals[diagonal] += counters[diagonal % 8] >> diagonal / 8 * 8 & 255;
    }
    for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++)
        on[diagonal] = (uint32_t)words_sum(totals[diagonal]);
}

KERNEL_INLINE size_t copy_lanes(const nq_placements *list, size_t begin, size_t end, uint32_t bit, size_t at, bool tags)
{
    const nq_placements lanes = *list;
    bool in_place = at == begin;
    for (size_t i = begin; i < end; i += WORDS) {
        words footprint = words_load(lanes.footprint + i), tag = words_load(lanes.tag + i);
        words code = words_iota() + (uint32_t)i;
        if (in_place)
            code = words_load(lanes.code + i);
        unsigned keep = words_nonzero(footprint & bit) & words_within(end - i);
        pack plan = pack_plan(keep);
        words_pack(lanes.footprint + at, plan, footprint);
        words_pack(lanes.code + at, plan, code);
        if (tags)
            words_pack(lanes.tag + at, plan, tag);
        at += mask_count(keep);
    }
    return at;
}

/* Copies the lanes of [begin, end) whose footprints have the bit, and returns where the copies end. They go either to
 * `begin`, or to `end` with their indices as codes. */
static size_t select_lanes(const nq_placements *list, size_t begin, size_t end, uint32_t bit, size_t at, bool tags)
{
    return tags ? copy_lanes(list, begin, end, bit, at, true) : copy_lanes(list, begin, end, bit, at, false);
}

/* Lists the indices of a slice's worth of the undealt lanes in [begin, end), or of as many as there are; if asked, in
 * whole nibbles of one column. Returns how many. It may write a vector's worth more. */
static size_t pick_lanes(const nq_placements *list, size_t begin, size_t end, bool nibbles, uint32_t *picks)
{
    const uint32_t *footprint = list->footprint, *tag = list->tag;
    size_t count = 0;
    for (size_t i = begin; !nibbles && i < end && count < NQ_SLICE_LANES; i += WORDS) {
        unsigned keep = words_nonzero(words_load(footprint + i)) & words_within(end - i);
        words_pack(picks + count, pack_plan(keep), words_iota() + (uint32_t)i);
        count += mask_count(keep);
    }
    if (!nibbles)
        return NQ_MIN(count, NQ_SLICE_LANES);
    /* This loop has no branch: it writes every index, and moves on only past those that it keeps. Where a new column
     * begins, it rounds the count down, which gives up the picks of an unfinished nibble. */
    size_t whole = ~(size_t)(NQ_NIBBLE - 1);
    uint32_t column = 0;
    for (size_t i = begin; i < end && count < NQ_SLICE_LANES; i++) {
        count &= whole | -(size_t)(tag[i] == column);
        column = tag[i];
        picks[count] = (uint32_t)i;
        count += footprint[i] != 0;
    }
    return count & whole;
}

/* Turns 512 lanes sideways, as eight squares of 64 by 64 bits side by side. A square is transposed by swapping ever
 * smaller squares within it. Lane 64 * q + i is row i of square q. */
static void write_slice(nq_slice *slice, int n, const uint64_t lanes[NQ_SLICE_LANES])
{
    typedef uint64_t quads __attribute__((vector_size(VECTOR_BYTES), may_alias));
    enum { QUADS = VECTOR_BYTES / 8 };
    for (size_t first = 0; first < NQ_SLICE_LANES / 64; first += QUADS) {
        quads rows[64], in_use = {0};
        for (size_t i = 0; i < 64; i++)
            for (size_t q = 0; q < QUADS; q++)
                rows[i][q] = ~lanes[64 * (first + q) + i];
        for (size_t i = 0; i < 64; i++)
            in_use |= (quads)(rows[i] != ~NQ_EMPTY_LANE) & UINT64_C(1) << i;
        uint64_t low = UINT32_MAX;
        UNROLLED
        for (int size = 32; size; size /= 2, low ^= low << size)
            for (int i = 0; i < 64; i = (i + size + 1) & ~size) {
                quads change = (rows[i] >> size ^ rows[i + size]) & low;
                rows[i] ^= change << size;
                rows[i + size] ^= change;
            }
        for (int diagonal = 0; diagonal <= 2 * n; diagonal++)
            *(quads *)&slice->free[diagonal].bits[first] = diagonal < 2 * n ? rows[diagonal] : in_use;
    }
}
