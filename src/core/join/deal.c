/* A slice is found by narrowing. The first pile holds all lanes. Those of them that use the best diagonal are copied
 * to a second pile, those of that pile that use the next best to a third, and so on while a slice's worth is left.
 * The lanes of the top pile then have all of those diagonals in common, and slices are filled from it.
 *
 * Narrowing afresh for every slice would find the most diagonals, but take quadratic time. So each new pile has a
 * quota: it fills slices with a third of its lanes and is then thrown away, and the pile below chooses again. */
#include "core/join/deal.h"

#include <stdlib.h>

/* A quota is a pile's lanes over this. Smaller ones find hardly more diagonals, and make a tree with more forks. */
enum { QUOTAS = 3 };

/* A pile is the items [begin, end) of the list of lanes, and each new pile is appended to that list. In a copy, the
 * code does not hold digits but the index of the item that it was copied from. Following those leads back to the
 * first pile. A lane that has been dealt stays in its piles, with its footprint set to 0. */
typedef struct {
    size_t begin, end;
    uint32_t left, on[NQ_FOOTPRINT_BITS]; /* the undealt lanes, and those of them on each diagonal */
} pile;

typedef struct {
    const nq_split_loops *loops;
    const atomic_bool *cancel;
    nq_placements *lanes;
    size_t group; /* so many neighbouring lanes of a slice must share their column */
    int n;
    char *slices;
    nq_node *leaves;
    size_t dealt;       /* slices */
    const double *busy; /* for each diagonal, the share of all lanes on it. Probes are taken to be alike */
    pile piles[NQ_FOOTPRINT_BITS + 1];
    uint32_t picks[NQ_SLICE_LANES];
    nq_diagonals diagonals;
} dealer;

/* Puts the indices of a slice's worth of undealt lanes in d->picks, or of as many as there are, in whole groups.
 * Returns how many. The loop has no branch: it writes every index, and moves on only past those that it keeps. */
static size_t pick_lanes(dealer *d, const pile *from)
{
    const uint32_t *footprint = d->lanes->footprint, *tag = d->lanes->tag;
    size_t count = 0, whole = ~(d->group - 1);
    uint32_t column = 0;
    for (size_t i = from->begin; i < from->end && count < NQ_SLICE_LANES; i++) {
        /* Where a new column begins, this rounds the count down, which gives up the picks of an unfinished group. */
        count &= whole | -(size_t)(tag[i] >> 16 == column);
        column = tag[i] >> 16;
        d->picks[count] = (uint32_t)i;
        count += footprint[i] / NQ_UNDEALT; /* 1 if it is undealt */
    }
    return count & whole;
}

/* Marks the picked lanes as dealt in this pile and in all below it. Afterwards d->picks has their indices in the first
 * pile. Returns the diagonals that they have in common. */
static uint32_t take_picks(dealer *d, pile *top, size_t count)
{
    nq_placements *lanes = d->lanes;
    uint32_t *picks = d->picks, footprints[NQ_SLICE_LANES + NQ_SLACK], on[NQ_FOOTPRINT_BITS],
             common = NQ_FOOTPRINT_MASK;
    for (size_t i = 0; i < count; i++) {
        footprints[i] = lanes->footprint[picks[i]];
        common &= footprints[i];
    }
    d->loops->count_diagonals(footprints, count, on);
    for (pile *p = top;; p--) {
        p->left -= (uint32_t)count;
        for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++)
            p->on[diagonal] -= on[diagonal];
        for (size_t i = 0; i < count; i++)
            lanes->footprint[picks[i]] = 0;
        if (p == d->piles)
            return common;
        for (size_t i = 0; i < count; i++)
            picks[i] = lanes->code[picks[i]];
    }
}

static void write_slice(dealer *d, pile *from, size_t count)
{
    nq_slice *slice = (nq_slice *)(d->slices + d->dealt * nq_slice_bytes(d->n));
    d->leaves[d->dealt++] = (nq_node){.slice = slice, .footprint = take_picks(d, from, count)};
    for (size_t lane = 0, group = 0; lane < NQ_SLICE_LANES; lane += d->group)
        slice->columns[group++] = lane < count ? (uint16_t)(d->lanes->tag[d->picks[lane]] >> 16) : 0;
    uint64_t used[NQ_SLICE_LANES];
    for (size_t lane = 0; lane < NQ_SLICE_LANES; lane++)
        used[lane] = lane < count ? nq_diagonals_of(&d->diagonals, d->lanes, d->picks[lane]) : NQ_EMPTY_LANE;
    nq_slice_write(slice, d->n, used);
}

/* Of the `open` diagonals, the best one to narrow a pile by, or -1 if none leaves a slice's worth. A diagonal is good
 * if many probes use it, for they will skip these slices, and if few of the pile's lanes lack it, for they drop out. */
static int choose_diagonal(const dealer *d, const pile *from, uint32_t open)
{
    int best = -1;
    double best_gain = 0;
    for (; open; open &= open - 1) {
        int diagonal = nq_lowest(open);
        double gain = d->busy[diagonal] / (from->left - from->on[diagonal] + 1);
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
    while (d->dealt < goal) {
        if (nq_cancelled(d->cancel))
            return false;
        int diagonal = choose_diagonal(d, from, open);
        if (diagonal < 0) {
            if (pick_lanes(d, from) < NQ_SLICE_LANES)
                break;
            write_slice(d, from, NQ_SLICE_LANES);
            continue;
        }
        pile *next = from + 1;
        next->begin = from->end;
        if (!nq_placements_reserve(d->lanes, next->begin + from->on[diagonal]))
            return false;
        next->end = d->loops->select_lanes(d->lanes, from->begin, from->end, 1U << diagonal);
        if (d->group > 1 && pick_lanes(d, next) < NQ_SLICE_LANES) {
            open ^= 1U << diagonal; /* its lanes make too few whole groups, and dealing only takes more away */
            continue;
        }
        count_pile(d, next);
        size_t quota = next->left / (NQ_SLICE_LANES * QUOTAS) + 1;
        if (!deal_pile(d, next, open ^ 1U << diagonal, NQ_MIN(goal, d->dealt + quota)))
            return false;
    }
    return true;
}

bool nq_deal(const nq_colour *colour, const nq_split_loops *loops, nq_placements *lanes, void *slices, nq_node *leaves,
             double busy[NQ_FOOTPRINT_BITS])
{
    dealer *d = malloc(sizeof *d);
    if (!d)
        return false;
    d->loops = loops;
    d->cancel = colour->quarter.cancel;
    d->lanes = lanes;
    d->group = colour->sparse ? 1 : NQ_NIBBLE;
    d->n = colour->quarter.n;
    d->slices = slices;
    d->leaves = leaves;
    d->dealt = 0;
    d->busy = busy;
    nq_diagonals_prepare(&d->diagonals, &colour->quarter);
    pile *all = d->piles;
    *all = (pile){.end = lanes->size};
    count_pile(d, all);
    for (int diagonal = 0; diagonal < NQ_FOOTPRINT_BITS; diagonal++)
        busy[diagonal] = (double)all->on[diagonal] / all->left;
    bool done = deal_pile(d, all, NQ_FOOTPRINT_MASK, all->left / NQ_SLICE_LANES);
    if (done && all->left)
        write_slice(d, all, pick_lanes(d, all));
    free(d);
    return done;
}
