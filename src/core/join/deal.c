/* The lanes of a slice are found by narrowing, on a stack of subsets. The first subset is all lanes. Those of them that
 * use the best diagonal are copied to a second subset, those of that which use the next best to a third, and so on
 * while a slice's worth is left. Slices are filled from the top subset, whose lanes have all those diagonals in common:
 *
 *   5000 lanes  -->  2600 that use p  -->  1100 that use p and q  -->  no diagonal leaves 512, so fill slices
 *
 * Narrowing afresh for every slice would find the most diagonals, but take quadratic time. So each new subset has a
 * quota: it fills slices with about half of its lanes and is then thrown away, and the subset below chooses again.
 *
 * The last slices are the worst, as there is little left to choose from: a few percent of the slices get up to half of
 * the tests. So a subset gives up first those of its lanes that have the fewest busy diagonals, and would be hardest to
 * place later. */
#include "core/join/deal.h"

/* A quota is a subset's lanes over this. Smaller ones find hardly more diagonals, and make a tree with more forks. */
enum { QUOTAS = 2 };

enum { GRADES = 128 }; /* of how easy a lane is to place */

/* A subset is the items [begin, end) of the list of lanes, and each new subset is appended to that list. In a copy, the
 * code does not hold digits but the index of the item that it was copied from. Following those leads back to the
 * first subset, whose codes are the lanes' own indices. For nibbles, the tag is the lane's column. A lane that has been
 * dealt stays in its subsets, with its footprint set to 0. */
typedef struct {
    size_t begin, end;
    uint32_t left, on[NQ_FOOTPRINT_BITS]; /* the undealt lanes, and those of them on each diagonal */
} subset;

typedef struct {
    nq_deal *deal;
    const nq_split_loops *loops;
    nq_placements *lanes;
    uint64_t *diagonals; /* a lane is made empty once it is dealt */
    const uint16_t *columns;
    size_t together; /* so many neighbouring lanes of a slice must share their column */
    subset subsets[NQ_FOOTPRINT_BITS + 1];
    uint32_t picks[NQ_SLICE_LANES + NQ_SLACK];
} dealer;

/* Picks a slice's worth of undealt lanes, or as many as there are. Returns how many. */
static size_t pick_lanes(dealer *d, const subset *from)
{
    return d->loops->pick_lanes(d->lanes, from->begin, from->end, d->together > 1, d->picks);
}

/* Marks the picked lanes as dealt in this subset and in all below it. Afterwards d->picks has their indices among
 * the lanes. Returns the diagonals that they have in common. */
static uint32_t take_picks(dealer *d, subset *top, size_t count)
{
    uint32_t *footprint = d->lanes->footprint;
    const uint32_t *code = d->lanes->code;
    uint32_t *picks = d->picks, footprints[NQ_SLICE_LANES + NQ_SLACK], on[NQ_FOOTPRINT_BITS],
             common = NQ_FOOTPRINT_MASK;
    for (size_t i = 0; i < count; i++) {
        footprints[i] = footprint[picks[i]];
        common &= footprints[i];
    }
    d->loops->count_diagonals(footprints, count, on);
    for (subset *p = top;; p--) {
        p->left -= (uint32_t)count;
        for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++)
            p->on[diagonal] -= on[diagonal];
        for (size_t i = 0; i < count; i++) {
            uint32_t pick = picks[i];
            footprint[pick] = 0;
            picks[i] = code[pick];
        }
        if (p == d->subsets)
            return common;
    }
}

/* Makes a slice of the picked lanes. False when out of memory. */
static bool add_slice(dealer *d, subset *from, size_t count)
{
    nq_deal *deal = d->deal;
    nq_slice *slice = nq_arena_take(deal->arena);
    if (!slice || !NQ_RESERVE(deal->leaves, deal->leaf_room, deal->leaf_count + 1))
        return false;
    deal->leaves[deal->leaf_count++] = (nq_node){.slice = slice, .footprint = take_picks(d, from, count)};
    for (size_t lane = 0, at = 0; lane < NQ_SLICE_LANES; lane += d->together)
        slice->columns[at++] = lane < count ? d->columns[d->picks[lane]] : 0;
    uint64_t used[NQ_SLICE_LANES];
    for (size_t lane = 0; lane < NQ_SLICE_LANES; lane++)
        used[lane] = lane < count ? d->diagonals[d->picks[lane]] : NQ_EMPTY_LANE;
    for (size_t lane = 0; lane < count; lane++)
        d->diagonals[d->picks[lane]] = NQ_EMPTY_LANE;
    d->loops->write_slice(slice, deal->centre.n, used);
    return true;
}

/* Of the `open` diagonals, the best one to narrow a subset by, or -1 if none leaves a slice's worth. A diagonal is good
 * if many probes use it, for they will skip these slices, and if few of the subset's lanes lack it, for they drop out.
 */
static int choose_diagonal(const dealer *d, const subset *from, uint32_t open)
{
    int best = -1;
    double best_gain = 0;
    for (; open; open &= open - 1) {
        int diagonal = nq_lowest(open);
        double gain = d->deal->busy[diagonal] / (from->left - from->on[diagonal] + 1);
        if (from->on[diagonal] >= NQ_SLICE_LANES && gain > best_gain) {
            best_gain = gain;
            best = diagonal;
        }
    }
    return best;
}

static void count_subset(dealer *d, subset *p)
{
    p->left = (uint32_t)(p->end - p->begin);
    d->loops->count_diagonals(d->lanes->footprint + p->begin, p->left, p->on);
}

/* Deals full slices from a subset until there are `goal` in all, or it has none left. */
static bool deal_subset(dealer *d, subset *from, uint32_t open, size_t goal)
{
    while (d->deal->leaf_count < goal) {
        if (nq_cancelled(d->deal->setup->cancel))
            return false;
        if (3 * (size_t)from->left < 2 * (from->end - from->begin)) /* so many dealt lanes slow every pass down */
            from->end =
                d->loops->select_lanes(d->lanes, from->begin, from->end, NQ_UNDEALT, from->begin, d->together > 1);
        int diagonal = choose_diagonal(d, from, open);
        if (diagonal < 0) {
            if (pick_lanes(d, from) < NQ_SLICE_LANES)
                break;
            if (!add_slice(d, from, NQ_SLICE_LANES))
                return false;
            continue;
        }
        if (from->on[diagonal] == from->left) { /* there is nothing to narrow */
            open ^= 1U << diagonal;
            continue;
        }
        subset *next = from + 1;
        next->begin = from->end;
        if (!nq_placements_reserve(d->lanes, next->begin + from->on[diagonal]))
            return false;
        next->end =
            d->loops->select_lanes(d->lanes, from->begin, from->end, 1U << diagonal, next->begin, d->together > 1);
        if (d->together > 1 && pick_lanes(d, next) < NQ_SLICE_LANES) {
            open ^= 1U << diagonal; /* its lanes make too few whole nibbles, and dealing only takes more away */
            continue;
        }
        count_subset(d, next);
        size_t quota = next->left / (NQ_SLICE_LANES * QUOTAS) + 1;
        if (!deal_subset(d, next, open ^ 1U << diagonal, NQ_MIN(goal, d->deal->leaf_count + quota)))
            return false;
    }
    return true;
}

/* For each byte of a footprint, what its diagonals add to a lane's grade, which is below GRADES. A very busy diagonal
 * counts for far more than a quiet one. */
static void find_grades(const double *busy, uint8_t of_byte[sizeof(uint32_t)][256])
{
    double all = 1;
    for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++)
        all += busy[diagonal] * busy[diagonal];
    for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++) {
        uint8_t *grades = of_byte[diagonal / 8], own = (uint8_t)(busy[diagonal] * busy[diagonal] / all * GRADES);
        for (int bit = 1 << diagonal % 8, below = 0; below < bit; below++)
            grades[bit | below] = (uint8_t)(grades[below] + own);
    }
}

/* Makes the first subset, by a counting sort of the lanes' grades. The tags hold each lane's grade, then its place. */
static void sort_lanes(const dealer *d, size_t count)
{
    const nq_placements list = *d->lanes;
    const nq_centre centre = d->deal->centre;
    uint8_t of_byte[sizeof(uint32_t)][256] = {{0}};
    size_t next[GRADES + 1] = {0};
    find_grades(d->deal->busy, of_byte);
    for (size_t i = 0; i < count; i++) {
        uint32_t footprint = nq_footprint_of(centre, d->diagonals[i]), grade = 0;
        for (size_t byte = 0; byte < sizeof footprint; byte++)
            grade += of_byte[byte][footprint >> 8 * byte & 255];
        list.tag[i] = grade;
    }
    for (size_t i = 0; i < count; i++)
        next[list.tag[i] + 1]++;
    for (size_t grade = 1; grade < GRADES; grade++)
        next[grade] += next[grade - 1];
    for (size_t i = 0; i < count; i++)
        list.tag[i] = (uint32_t)next[list.tag[i]]++;
    for (size_t i = 0; i < count; i++) {
        size_t at = list.tag[i];
        list.footprint[at] = nq_footprint_of(centre, d->diagonals[i]) | NQ_UNDEALT;
        list.code[at] = (uint32_t)i;
    }
}

/* Makes the first subset for the dense join, in which the lanes of a column stay together. */
static void list_by_column(const dealer *d, size_t count)
{
    const nq_placements list = *d->lanes;
    nq_centre centre = d->deal->centre;
    for (size_t i = 0; i < count; i++) {
        list.footprint[i] = nq_footprint_of(centre, d->diagonals[i]) | NQ_UNDEALT;
        list.code[i] = (uint32_t)i;
        list.tag[i] = d->columns[i];
    }
}

static void drop_dealt_lanes(nq_lanes *lanes)
{
    size_t left = 0;
    for (size_t i = 0; i < lanes->count; i++) {
        uint64_t diagonals = lanes->diagonals[left] = lanes->diagonals[i];
        lanes->columns[left] = lanes->columns[i];
        left += diagonals != NQ_EMPTY_LANE;
    }
    lanes->count = left;
}

bool nq_deal_lanes(nq_deal *deal, nq_lanes *lanes, size_t keep)
{
    size_t count = lanes->count;
    if (count <= keep)
        return true;
    if (!nq_placements_reserve(deal->list, count))
        return false;
    dealer d = {.deal = deal,
                .loops = nq_split_loops_of(deal->setup),
                .lanes = deal->list,
                .diagonals = lanes->diagonals,
                .columns = lanes->columns,
                .together = deal->nibbles ? NQ_NIBBLE : 1,
                .subsets = {{.end = count}}};
    (deal->nibbles ? list_by_column : sort_lanes)(&d, count);
    subset *all = d.subsets;
    count_subset(&d, all);
    /* Only full ones. Any lanes that are then still too many make one more. */
    size_t slices = NQ_MIN(nq_round_up(count - keep, NQ_SLICE_LANES), count) / NQ_SLICE_LANES;
    if (!deal_subset(&d, all, NQ_FOOTPRINT_MASK, deal->leaf_count + slices) ||
        (all->left > keep && !add_slice(&d, all, pick_lanes(&d, all))))
        return false;
    if (all->left)
        drop_dealt_lanes(lanes);
    else
        lanes->count = 0;
    return true;
}
