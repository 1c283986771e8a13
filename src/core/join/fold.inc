/* The vector loops of the fold (fold.h). They load a square of cells, a vector's worth of sets X by as many sets Y,
 * transpose it, and add it to the weights.
 *
 * Many row ranges are much shorter than a vector. So the ranges are laid end to end, and one side of a square may be
 * made of spans of several. Each span is still moved by a whole vector, which begins where the side would, and is
 * masked. */

typedef struct {
    const nq_cells *cells; /* of its range */
    size_t row;            /* in the range, of the side's first place; modulo 2^64, as it may lie before the range */
    uint16_t begin, end;   /* its places in the side */
} fold_span;

typedef struct {
    const nq_row_range *range, *end_range; /* the next side begins in this range, at this row */
    size_t row;
    int span_count;
    fold_span spans[HALVES];
    uint16_t sets[2 * HALVES]; /* for each place, and what copying a vector may write beyond */
} fold_side;

KERNEL_INLINE void begin_sides(fold_side *side, const nq_cell_map *map)
{
    side->range = map->ranges;
    side->end_range = map->ranges + map->range_count;
    side->row = 0;
}

/* False if no set is left. */
KERNEL_INLINE bool next_side(fold_side *side)
{
    side->span_count = 0;
    for (size_t place = 0; place < HALVES && side->range < side->end_range;) {
        size_t count = NQ_MIN(side->range->length - side->row, HALVES - place);
        if (count) {
            side->spans[side->span_count++] =
                (fold_span){side->range->cells, side->row - place, (uint16_t)place, (uint16_t)(place + count)};
            halves_store(side->sets + place, halves_load(side->range->probe_sets + side->row));
        }
        place += count;
        side->row += count;
        if (side->row == side->range->length) {
            side->range++;
            side->row = 0;
        }
    }
    return side->span_count;
}

/* All bits set in the places that the span has. */
KERNEL_INLINE halves places_of(const fold_span *span)
{
    halves places;
    for (size_t i = 0; i < HALVES; i++)
        places[i] = (uint16_t)i;
    return (halves)((places >= span->begin) & (places < span->end));
}

KERNEL_INLINE size_t cell_of(const fold_span *span, size_t lane_set, size_t member)
{
    return span->cells[lane_set].first + member * span->cells[lane_set].step + span->row;
}

/* Row i of the square is for the i-th set Y. */
KERNEL_INLINE void load_square(halves *square, const uint16_t *parts, const fold_side *xs, const fold_side *ys,
                               size_t member)
{
    UNROLLED
    for (size_t i = 0; i < HALVES; i++)
        square[i] = halves_load(parts + cell_of(xs->spans, ys->sets[i], member));
    for (const fold_span *span = xs->spans + 1; span < xs->spans + xs->span_count; span++) {
        halves own = places_of(span);
        UNROLLED
        for (size_t i = 0; i < HALVES; i++)
            square[i] = (square[i] & ~own) | (halves_load(parts + cell_of(span, ys->sets[i], member)) & own);
    }
}

/* Folds one side's sets Y with every X. `factors` has their weights, for each weight of X. */
static void fold_sets(const nq_fold *fold, const fold_side *ys, const halves *factors, const uint16_t *parts, int shift,
                      nq_matrix *weights)
{
    const uint8_t *x_weights = fold->x_weights;
    uint16_t *low = weights->low;
    size_t member = fold->member;
    int bits = weights->bits;
    fold_side xs;
    for (begin_sides(&xs, fold->few); next_side(&xs);) {
        halves square[HALVES];
        load_square(square, parts, &xs, ys, member);
        transpose_halves(square);
        size_t count = xs.spans[xs.span_count - 1].end;
        for (int p = 0; p < ys->span_count; p++) {
            const fold_span span = ys->spans[p];
            halves own = places_of(&span);
            for (size_t i = 0; i < count; i++)
                if (x_weights[xs.sets[i]])
                    add_cells(weights, low, bits, cell_of(&span, xs.sets[i], member), square[i] & own,
                              factors[x_weights[xs.sets[i]]], shift);
        }
    }
}

static void fold_pairs(const nq_fold *fold, const nq_matrix *pairs, nq_matrix *weights)
{
    fold_side ys;
    for (begin_sides(&ys, fold->many); next_side(&ys);) {
        halves factors[NQ_SET_WEIGHTS];
        for (size_t i = 0; i < HALVES; i++) {
            size_t y = ys.sets[i];
            for (int set_weight = 1; set_weight < NQ_SET_WEIGHTS; set_weight++)
                factors[set_weight][i] =
                    (uint16_t)(fold->weight[set_weight][fold->y_weights[y]] << fold->many->doubled[y]);
        }
        fold_sets(fold, &ys, factors, pairs->low, 0, weights);
        if (pairs->has_high)
            fold_sets(fold, &ys, factors, pairs->high, pairs->bits, weights);
    }
}
