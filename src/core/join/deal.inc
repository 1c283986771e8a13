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

/* Copies the lanes of [begin, end) that use the diagonal to `end`, with their indices as codes. Returns their end. */
static size_t select_lanes(const nq_placements *list, size_t begin, size_t end, uint32_t diagonal)
{
    const nq_placements lanes = *list;
    size_t at = end;
    for (size_t i = begin; i < end; i += WORDS) {
        words footprint = words_load(lanes.footprint + i), tag = words_load(lanes.tag + i);
        unsigned keep = words_nonzero(footprint & diagonal) & words_within(end - i);
        pack plan = pack_plan(keep);
        words_pack(lanes.footprint + at, plan, footprint);
        words_pack(lanes.code + at, plan, words_iota() + (uint32_t)i);
        words_pack(lanes.tag + at, plan, tag);
        at += mask_count(keep);
    }
    return at;
}
