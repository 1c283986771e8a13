/* The fold (fold.h). It takes a square of patterns at a time: a vector's worth of sets from a strip of each colour. */

KERNEL_INLINE size_t cell_of_member(nq_cells cells, size_t member)
{
    return cells.first + member * cells.step;
}

/* Folds the sets Y from `first` on in their strip with every X. `factors` has their weights, for each rank of X. */
KERNEL_INLINE void fold_sets(const nq_fold *fold, const nq_strip *ys, size_t first, const halves *factors,
                             const uint16_t *parts, int shift, nq_matrix *weights)
{
    const uint8_t *x_ranks = fold->x_ranks;
    const nq_cells *targets = ys->cells;
    uint16_t *low = weights->low;
    size_t member = fold->member;
    int bits = weights->bits;
    for (const nq_strip *xs = fold->few->strips; xs < fold->few->strips + fold->few->strip_count; xs++) {
        const uint16_t *sources[HALVES];
        for (size_t i = 0; i < HALVES; i++)
            sources[i] = parts + cell_of_member(xs->cells[ys->probe_sets[first + i]], member);
        for (size_t at = 0; at < xs->length; at += HALVES) {
            halves square[HALVES];
            UNROLLED
            for (size_t i = 0; i < HALVES; i++)
                square[i] = halves_load(sources[i] + at);
            transpose_halves(square);
            const uint16_t *sets = xs->probe_sets + at;
            for (size_t i = 0, count = NQ_MIN(xs->length - at, HALVES); i < count; i++)
                if (x_ranks[sets[i]])
                    add_cells(weights, low, bits, cell_of_member(targets[sets[i]], member) + first, square[i],
                              factors[x_ranks[sets[i]]], shift);
        }
    }
}

static void fold_pairs(const nq_fold *fold, const nq_matrix *pairs, nq_matrix *weights)
{
    for (const nq_strip *ys = fold->many->strips; ys < fold->many->strips + fold->many->strip_count; ys++)
        for (size_t first = 0; first < ys->length; first += HALVES) {
            halves factors[NQ_RANKS];
            for (size_t i = 0; i < HALVES; i++) {
                size_t y = ys->probe_sets[first + i];
                for (int rank = 1; rank < NQ_RANKS; rank++)
                    factors[rank][i] = (uint16_t)(fold->weight[rank][fold->y_ranks[y]] << fold->many->doubled[y]);
            }
            fold_sets(fold, ys, first, factors, pairs->low, 0, weights);
            if (pairs->has_high)
                fold_sets(fold, ys, first, factors, pairs->high, pairs->bits, weights);
        }
}
