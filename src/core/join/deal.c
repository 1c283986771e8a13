/* A slice is found by narrowing. The first pile holds all lanes. Those of them that use the best diagonal are copied
 * to a second pile, those of that pile that use the next best to a third, and so on while a slice's worth is left.
 * The lanes of the top pile then have all of those diagonals in common, and slices are filled from it.
 *
 * Narrowing afresh for every slice would find the most diagonals, but take quadratic time. So each new pile has a
 * quota: it fills slices with half of its lanes and is then thrown away, and the pile below chooses again. */
#include "core/join/deal.h"

/* A quota is a pile's lanes over this. Smaller ones find hardly more diagonals, and make a tree with more forks. */
enum { QUOTAS = 2 };

/* A pile is the items [begin, end) of the list of lanes, and each new pile is appended to that list. In a copy, the
 * code does not hold digits but the index of the item that it was copied from. Following those leads back to the
 * first pile, whose codes are the lanes' own indices. A lane that has been dealt stays in its piles, with its footprint
 * set to 0. */
typedef struct {
    size_t begin, end;
    uint32_t left, on[NQ_FOOTPRINT_BITS]; /* the undealt lanes, and those of them on each diagonal */
} pile;

typedef struct {
    nq_deal *deal;
    const nq_split_loops *loops;
    nq_placements *lanes;
    const uint64_t *diagonals;
    const uint16_t *columns;
    size_t group; /* so many neighbouring lanes of a slice must share their column */
    pile piles[NQ_FOOTPRINT_BITS + 1];
    uint32_t picks[NQ_SLICE_LANES + NQ_SLACK];
} dealer;

/* Picks a slice's worth of undealt lanes, or as many as there are. Returns how many. */
static size_t pick_lanes(dealer *d, const pile *from)
{
    return d->loops->pick_lanes(d->lanes, from->begin, from->end, d->group > 1, d->picks);
}

/* Marks the picked lanes as dealt in this pile and in all below it. Afterwards d->picks has their indices among
 * the lanes. Returns the diagonals that they have in common. */
static uint32_t take_picks(dealer *d, pile *top, size_t count)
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
    for (pile *p = top;; p--) {
        p->left -= (uint32_t)count;
        for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++)
            p->on[diagonal] -= on[diagonal];
        for (size_t i = 0; i < count; i++) {
            uint32_t pick = picks[i];
            footprint[pick] = 0;
            picks[i] = code[pick];
        }
        if (p == d->piles)
            return common;
    }
}

/* Makes a slice of the picked lanes. False when out of memory. */
static bool add_slice(dealer *d, pile *from, size_t count)
{
    nq_deal *deal = d->deal;
    nq_slice *slice = nq_stock_take(deal->stock);
    if (!slice || !NQ_RESERVE(deal->leaves, deal->leaf_room, deal->leaf_count + 1))
        return false;
    deal->leaves[deal->leaf_count++] = (nq_node){.slice = slice, .footprint = take_picks(d, from, count)};
    for (size_t lane = 0, group = 0; lane < NQ_SLICE_LANES; lane += d->group)
        slice->columns[group++] = lane < count ? d->columns[d->picks[lane]] : 0;
    uint64_t used[NQ_SLICE_LANES];
    for (size_t lane = 0; lane < NQ_SLICE_LANES; lane++)
        used[lane] = lane < count ? d->diagonals[d->picks[lane]] : NQ_EMPTY_LANE;
    d->loops->write_slice(slice, deal->n, used);
    return true;
}

/* Of the `open` diagonals, the best one to narrow a pile by, or -1 if none leaves a slice's worth. A diagonal is good
 * if many probes use it, for they will skip these slices, and if few of the pile's lanes lack it, for they drop out. */
static int choose_diagonal(const dealer *d, const pile *from, uint32_t open)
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

static void count_pile(dealer *d, pile *p)
{
    p->left = (uint32_t)(p->end - p->begin);
    d->loops->count_diagonals(d->lanes->footprint + p->begin, p->left, p->on);
}

/* Deals full slices from a pile until there are `goal` in all, or it has none left. */
static bool deal_pile(dealer *d, pile *from, uint32_t open, size_t goal)
{
    while (d->deal->leaf_count < goal) {
        if (nq_cancelled(d->deal->setup->cancel))
            return false;
        if (3 * (size_t)from->left < 2 * (from->end - from->begin)) /* so many dealt lanes slow every pass down */
            from->end = d->loops->select_lanes(d->lanes, from->begin, from->end, NQ_UNDEALT, from->begin, true);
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
        pile *next = from + 1;
        next->begin = from->end;
        if (!nq_placements_reserve(d->lanes, next->begin + from->on[diagonal]))
            return false;
        next->end = d->loops->select_lanes(d->lanes, from->begin, from->end, 1U << diagonal, next->begin, d->group > 1);
        if (d->group > 1 && pick_lanes(d, next) < NQ_SLICE_LANES) {
            open ^= 1U << diagonal; /* its lanes make too few whole groups, and dealing only takes more away */
            continue;
        }
        count_pile(d, next);
        size_t quota = next->left / (NQ_SLICE_LANES * QUOTAS) + 1;
        if (!deal_pile(d, next, open ^ 1U << diagonal, NQ_MIN(goal, d->deal->leaf_count + quota)))
            return false;
    }
    return true;
}

bool nq_deal_lanes(nq_deal *deal, nq_lanes *lanes)
{
    if (!lanes->list->size)
        return true;
    dealer d = {.deal = deal,
                .loops = nq_split_loops_of(deal->setup),
                .lanes = lanes->list,
                .diagonals = lanes->diagonals,
                .columns = lanes->columns,
                .group = deal->sparse ? 1 : NQ_NIBBLE,
                .piles = {{.end = lanes->list->size}}};
    pile *all = d.piles;
    lanes->list->size = 0;
    count_pile(&d, all);
    return deal_pile(&d, all, NQ_FOOTPRINT_MASK, deal->leaf_count + all->left / NQ_SLICE_LANES) &&
           (!all->left || add_slice(&d, all, pick_lanes(&d, all)));
}
