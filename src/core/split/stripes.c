/* The dense layout: each byte of a slice serves one column of the matrix, so a population count fills 64 cells.
 *
 * Columns of similar size share a stripe, which keeps bytes full. Within a stripe, lanes are dealt into slices by the
 * busy diagonals that they use: where every lane of a slice uses a diagonal, the probes that use it skip the slice.
 * Slices with the most such diagonals are filled first, for as long as they come out nearly full. */
#include <stdlib.h>
#include <string.h>

#include "core/split/slice.h"

enum {
    MOST_DIAGONALS = 8,
    MOST_CLASSES = 1 << MOST_DIAGONALS,
    BYTE_LANES = 8,
    LEAST_FILL = 440 /* lanes of a slice that has diagonals in common */
};

typedef struct {
    size_t begin, size; /* in the list of lanes */
    uint16_t set;
} column;

/* A lane's class is the set of the chosen diagonals that it uses. */
typedef struct {
    unsigned members;
    uint32_t key;
    double passing; /* the share of probes that avoid them all */
} lane_class;

typedef struct {
    nq_side *side;
    const nq_placements *lanes;
    nq_diagonals diagonals;
    int chosen;
    uint32_t diagonal[MOST_DIAGONALS];
    lane_class classes[MOST_CLASSES]; /* most selective first */

    /* The current stripe: for each class and column, a stack of lanes, linked through `below`. */
    uint32_t height[MOST_CLASSES][NQ_STRIPE], top[MOST_CLASSES][NQ_STRIPE];
    uint32_t *below;
} dealer;

static int by_size(const void *a, const void *b)
{
    const column *x = a, *y = b;
    return x->size != y->size ? NQ_COMPARE(y->size, x->size) : NQ_COMPARE(x->set, y->set);
}

static int by_passing(const void *a, const void *b)
{
    const lane_class *x = a, *y = b;
    return x->passing != y->passing ? NQ_COMPARE(x->passing, y->passing) : NQ_COMPARE(y->members, x->members);
}

static int by_common(const void *a, const void *b)
{
    const nq_pass *x = a, *y = b;
    return x->common != y->common ? NQ_COMPARE(x->common, y->common) : NQ_COMPARE(x->slice, y->slice);
}

static void choose_classes(dealer *d)
{
    size_t on[32], mean_size = d->lanes->size / d->side->set_count;
    nq_count_key_bits(d->lanes->key, d->lanes->size, on);
    d->chosen = mean_size < 12 ? 0 : mean_size < 40 ? 4 : MOST_DIAGONALS;
    d->classes[0] = (lane_class){.passing = 1};
    for (int i = 0; i < d->chosen; i++) {
        int busiest = 0;
        for (int bit = 1; bit < 32; bit++)
            busiest = on[bit] > on[busiest] ? bit : busiest;
        d->diagonal[i] = 1U << busiest;
        double avoiding = 1 - (double)on[busiest] / (double)d->lanes->size;
        on[busiest] = 0;
        for (unsigned c = 0; c < 1U << i; c++)
            d->classes[c | 1U << i] =
                (lane_class){c | 1U << i, d->classes[c].key | d->diagonal[i], d->classes[c].passing * avoiding};
    }
    qsort(d->classes, (size_t)1 << d->chosen, sizeof *d->classes, by_passing);
}

static void stack_lanes(dealer *d, const column *columns, size_t count)
{
    memset(d->height, 0, sizeof *d->height << d->chosen);
    for (size_t c = 0; c < count; c++)
        for (size_t lane = columns[c].begin; lane < columns[c].begin + columns[c].size; lane++) {
            unsigned members = 0;
            for (int i = 0; i < d->chosen; i++)
                members |= (unsigned)((d->lanes->key[lane] & d->diagonal[i]) != 0) << i;
            d->below[lane] = d->top[members][c];
            d->top[members][c] = (uint32_t)lane;
            d->height[members][c]++;
        }
}

/* Fills a slice from the classes that contain the wanted one, spending the least selective first. */
static void deal_slice(dealer *d, const lane_class *wanted, nq_block *slice)
{
    uint64_t lanes[NQ_SLICE_LANES];
    uint8_t filled[NQ_STRIPE] = {0};
    memset(lanes, 0xff, sizeof lanes); /* NQ_EMPTY_LANE */
    for (int i = (1 << d->chosen) - 1; i >= 0; i--) {
        unsigned members = d->classes[i].members;
        if (wanted->members & ~members)
            continue;
        for (int c = 0; c < NQ_STRIPE; c++) {
            int byte = c % (NQ_STRIPE / 2) * 2 + c / (NQ_STRIPE / 2);
            for (; filled[c] < BYTE_LANES && d->height[members][c]; d->height[members][c]--) {
                uint32_t lane = d->top[members][c];
                d->top[members][c] = d->below[lane];
                lanes[BYTE_LANES * byte + filled[c]++] = nq_diagonals_of(&d->diagonals, d->lanes, lane);
            }
        }
    }
    nq_slice_write(slice, d->side->quarter.n, lanes);
}

static void deal_class(dealer *d, const lane_class *wanted, uint32_t stripe)
{
    nq_side *side = d->side;
    uint32_t left[NQ_STRIPE] = {0};
    for (unsigned members = wanted->members; members < 1U << d->chosen; members = (members + 1) | wanted->members)
        for (int c = 0; c < NQ_STRIPE; c++)
            left[c] += d->height[members][c];
    for (;;) {
        int fill = 0;
        for (int c = 0; c < NQ_STRIPE; c++) {
            uint32_t taken = NQ_MIN(left[c], BYTE_LANES);
            left[c] -= taken;
            fill += (int)taken;
        }
        if (fill < (wanted->members ? LEAST_FILL : 1))
            return;
        nq_block *slice = (nq_block *)side->slices.data + side->pass_count * nq_slice_blocks(side->quarter.n);
        deal_slice(d, wanted, slice);
        side->passes[side->pass_count++] = (nq_pass){wanted->key, stripe, slice};
    }
}

static bool deal(dealer *d, const column *columns)
{
    nq_side *side = d->side;
    size_t most_slices = d->lanes->size / LEAST_FILL + 1;
    for (size_t first = 0; first < side->set_count; first += NQ_STRIPE) {
        size_t largest = 0;
        for (size_t c = first; c < NQ_MIN(first + NQ_STRIPE, side->set_count); c++)
            largest = NQ_MAX(largest, columns[c].size);
        most_slices += largest / BYTE_LANES + 1;
    }
    if (!NQ_RESERVE(side->passes, side->pass_room, most_slices) ||
        !nq_buffer_reserve(&side->slices, most_slices * nq_slice_blocks(side->quarter.n) * sizeof(nq_block)))
        return false;
    nq_diagonals_prepare(&d->diagonals, &side->quarter);
    choose_classes(d);
    for (size_t first = 0; first < side->set_count; first += NQ_STRIPE) {
        stack_lanes(d, columns + first, NQ_MIN(side->set_count - first, NQ_STRIPE));
        for (int i = 0; i < 1 << d->chosen; i++)
            deal_class(d, &d->classes[i], (uint32_t)(first / NQ_STRIPE));
    }
    qsort(side->passes, side->pass_count, sizeof *side->passes, by_common);
    return true;
}

static bool list_columns(nq_side *side, const nq_kernel *kernel, bool reorder, nq_placements *lanes, column *columns)
{
    lanes->size = 0;
    for (size_t c = 0; c < side->set_count; c++) {
        size_t begin = lanes->size;
        if (!nq_list_column(side, kernel, c, lanes))
            return false;
        columns[c] = (column){begin, lanes->size - begin, side->sets[c]};
    }
    if (reorder)
        qsort(columns, side->set_count, sizeof *columns, by_size);
    for (size_t c = 0; c < side->set_count; c++)
        side->sets[c] = columns[c].set;
    return lanes->size <= UINT32_MAX; /* the stacks' links */
}

bool nq_lay_out_stripes(nq_side *side, const nq_kernel *kernel, bool reorder, nq_placements *scratch)
{
    side->pass_count = 0;
    if (!side->set_count)
        return true;
    column *columns = calloc(side->set_count, sizeof *columns);
    dealer *d = malloc(sizeof *d);
    bool done = columns && d && list_columns(side, kernel, reorder, scratch, columns);
    if (done) {
        d->side = side;
        d->lanes = scratch;
        d->below = malloc((scratch->size + 1) * sizeof *d->below);
        done = d->below && deal(d, columns);
        free(d->below);
    }
    free(d);
    free(columns);
    return done;
}
