/* The fold (fold.h). It takes a square of patterns at a time: a vector's worth of each colour's sets.
 *
 * Many strips are much shorter than a vector, so the strips are laid end to end, and one side of a square may be made
 * of spans of several. A span's cells are moved by a whole vector too, which begins where the side would. */

typedef struct {
    const nq_cells *cells; /* of its strip */
    size_t row;            /* in the strip, of the side's first place; modulo 2^64, as it may lie before the strip */
    uint16_t begin, end;   /* its places in the side */
} fold_span;

typedef struct {
    const nq_strip *strip, *end_strip; /* the next side begins in this strip, at this row */
    size_t row;
    int span_count;
    fold_span spans[HALVES];
    uint16_t sets[2 * HALVES]; /* for each place, and what copying a vector may write beyond */
} fold_side;

KERNEL_INLINE void begin_sides(fold_side *side, const nq_view *view)
{
    side->strip = view->strips;
    side->end_strip = view->strips + view->strip_count;
    side->row = 0;
}

/* False if no set is left. */
KERNEL_INLINE bool next_side(fold_side *side)
{
    side->span_count = 0;
    for (size_t place = 0; place < HALVES && side->strip < side->end_strip;) {
        size_t count = NQ_MIN(side->strip->length - side->row, HALVES - place);
        if (count) {
            side->spans[side->span_count++] =
                (fold_span){side->strip->cells, side->row - place, (uint16_t)place, (uint16_t)(place + count)};
            halves_store(side->sets + place, halves_load(side->strip->probe_sets + side->row));
        }
        place += count;
        side->row += count;
        if (side->row == side->strip->length) {
            side->strip++;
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

/* Folds one side's sets Y with every X. `factors` has their weights, for each rank of X. */
static void fold_sets(const nq_fold *fold, const fold_side *ys, const halves *factors, const uint16_t *parts, int shift,
                      nq_matrix *weights)
{
    const uint8_t *x_ranks = fold->x_ranks;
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
                if (x_ranks[xs.sets[i]])
                    add_cells(weights, low, bits, cell_of(&span, xs.sets[i], member), square[i] & own,
                              factors[x_ranks[xs.sets[i]]], shift);
        }
    }
}

static void fold_pairs(const nq_fold *fold, const nq_matrix *pairs, nq_matrix *weights)
{
    fold_side ys;
    for (begin_sides(&ys, fold->many); next_side(&ys);) {
        halves factors[NQ_RANKS];
        for (size_t i = 0; i < HALVES; i++) {
            size_t y = ys.sets[i];
            for (int rank = 1; rank < NQ_RANKS; rank++)
                factors[rank][i] = (uint16_t)(fold->weight[rank][fold->y_ranks[y]] << fold->many->doubled[y]);
        }
        fold_sets(fold, &ys, factors, pairs->low, 0, weights);
        if (pairs->has_high)
            fold_sets(fold, &ys, factors, pairs->high, pairs->bits, weights);
    }
}
