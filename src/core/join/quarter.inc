/* Lists a quarter's placements by filtering those with fewer queens; see quarter.h. */

/* No set of so many columns has more placements. */
static const size_t factorial[NQ_STORED_QUEENS + 2] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880};

/* The bits of a stored tag that attack column x, `distance` rows further on. */
KERNEL_INLINE uint32_t attackers_of(int x, int distance)
{
    return 1U << x >> distance | 1U << x << distance << 16;
}

/* Writes, from `at` on, the placements of a sublist that the attackers do not meet, each with the added queens, and
 * returns where they end. For a stored level, the tag moves on by `distance` rows. */
KERNEL_INLINE size_t extend(nq_placements from, nq_sublist sublist, uint32_t attackers, uint32_t footprint,
                            uint32_t code, uint32_t tag, int distance, nq_placements to, size_t at)
{
    size_t i = sublist.begin;
    do {
        words attacks = words_load(from.tag + i), footprints = words_load(from.footprint + i),
              codes = words_load(from.code + i);
        unsigned keep = words_disjoint(attacks, (words){0} + attackers) & words_within(sublist.end - i);
        pack plan = pack_plan(keep);
        words_pack(to.footprint + at, plan, footprints | footprint);
        words_pack(to.code + at, plan, codes + code);
        if (distance)
            words_pack(to.tag + at, plan, (attacks << distance & 0xffff) | (attacks >> distance & ~0xffffU) | tag);
        else
            words_store(to.tag + at, (words){0} + tag);
        at += mask_count(keep);
    } while ((i += WORDS) < sublist.end);
    return at;
}

/* The next larger subset of `all` with as many bits, or 0. The lowest run of bits is carried into the next free place,
 * and all but one of them go back to the bottom. lowest[k] is the k lowest bits of `all`. */
KERNEL_INLINE unsigned next_subset(unsigned set, unsigned all, const unsigned *lowest)
{
    unsigned carried = ((set | ~all) + (set & -set)) & all;
    return carried ? carried | lowest[nq_popcount(set & ~carried) - 1] : 0;
}

static bool grow_level(nq_quarter *quarter, int level)
{
    int queen = level - 1, distance = queen ? quarter->row[queen - 1] - quarter->row[queen] : 1;
    nq_placements *to = &quarter->level[level];
    unsigned usable = quarter->usable, lowest[NQ_STORED_QUEENS + 1] = {0};
    for (unsigned k = 0, rest = usable; k < (unsigned)level; k++, rest &= rest - 1)
        lowest[k + 1] = lowest[k] | (rest & -rest);
    size_t at = 0;
    for (unsigned set = lowest[level]; set; set = next_subset(set, usable, lowest)) {
        if (nq_cancelled(quarter->cancel) || !nq_placements_reserve(to, at + factorial[level]))
            return false;
        const nq_placements source = to[-1], target = *to;
        quarter->sublists[set].begin = (uint32_t)at; /* a stored level has under 16! / 8! < 2^29 placements */
        for (unsigned rest = set & quarter->allowed[queen]; rest; rest &= rest - 1) {
            int x = nq_lowest(rest);
            const nq_square *square = &quarter->square[queen][x];
            at = extend(source, quarter->sublists[set ^ 1U << x], attackers_of(x, distance),
                        quarter->footprint[queen][x], (uint32_t)square->code, 0x10001U << x, distance, target, at);
        }
        quarter->sublists[set].end = (uint32_t)at;
    }
    return true;
}

/* The queens beyond the stored levels that have been chosen so far. */
typedef struct {
    nq_masks masks; /* at the next one's row */
    uint32_t attackers, footprint;
    uint64_t code;
} tail;

/* Tries each column for one queen of the tail, and appends the placements that the last one completes. */
static bool list_tails(const nq_quarter *quarter, int queen, const tail *so_far, nq_placements *to)
{
    int stored = quarter->stored, distance = stored ? quarter->row[stored - 1] - quarter->row[queen] : 0;
    uint32_t moves = nq_masks_moves(so_far->masks, quarter->allowed[queen]);
    if (queen + 1 < quarter->queens) {
        for (; moves; moves &= moves - 1) {
            int x = nq_lowest(moves), gap = quarter->row[queen] - quarter->row[queen + 1];
            const nq_square *square = &quarter->square[queen][x];
            tail longer = {nq_masks_play(so_far->masks, 1U << x, gap), so_far->attackers | attackers_of(x, distance),
                           so_far->footprint | quarter->footprint[queen][x], so_far->code + square->code};
            if (!list_tails(quarter, queen + 1, &longer, to))
                return false;
        }
        return true;
    }
    size_t at = to->size;
    if (nq_cancelled(quarter->cancel) || !nq_placements_reserve(to, at + factorial[stored + 1]))
        return false;
    const nq_placements source = quarter->level[stored], target = *to;
    for (const tail rest = *so_far; moves; moves &= moves - 1) {
        int x = nq_lowest(moves);
        const nq_square *square = &quarter->square[queen][x];
        uint64_t code = rest.code + square->code;
        at = extend(source, quarter->sublists[rest.masks.open ^ 1U << x], rest.attackers | attackers_of(x, distance),
                    rest.footprint | quarter->footprint[queen][x], (uint32_t)code, (uint32_t)(code >> 32), 0, target,
                    at);
    }
    to->size = at;
    return true;
}

/* Appends the placements on a set of columns, with the given high bits in their footprints and tags. */
static bool list_placements(const nq_quarter *quarter, unsigned columns, uint32_t footprint, uint32_t tag,
                            nq_placements *to)
{
    if (quarter->queens) {
        tail none = {.masks.open = columns, .footprint = footprint, .code = (uint64_t)tag << 32};
        return list_tails(quarter, quarter->stored, &none, to);
    }
    if (!nq_placements_reserve(to, to->size + 1))
        return false;
    to->size = extend(quarter->level[0], quarter->sublists[0], 0, footprint, 1, tag, 0, *to, to->size);
    return true;
}
