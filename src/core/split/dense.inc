/* The dense join: counts the pairs of every cell by population count. Best where many pairs survive. */

/* Probes are counted in bundles of one row each, so the loop has no branch that depends on a row's length.
 * A byte of the sum takes at most 8 from each probe. */
enum { BUNDLE = 6 };
_Static_assert(8 * BUNDLE <= UINT8_MAX, "a bundle's sum must fit a byte");

/* Copies the probes that avoid `common` behind the band's, padding each row to whole bundles. Returns their end. */
static size_t bundle_probes(nq_band *band, uint32_t common, bool tags)
{
    size_t at = band->probes.size;
    for (size_t row = 0; row < band->rows; row++) {
        size_t first = at;
        at = filter_probes(&band->probes, band->row_begin[row], band->row_begin[row + 1], common, at, tags);
        memset(band->probes.code + at, 0, BUNDLE * sizeof *band->probes.code);
        at = first + nq_round_up(at - first, BUNDLE);
    }
    return at;
}

KERNEL_INLINE void count_bundles(int digits, const nq_band *band, size_t end, nq_matrix stripe)
{
    const nq_placements probes = band->probes;
    for (size_t i = probes.size; i < end; i += BUNDLE) {
        halves sum[PARTS] = {0}, *cells = (halves *)(stripe.cells + (probes.key[i] >> NQ_KEY_DIAGONALS) * stripe.width);
        UNROLLED
        for (size_t j = 0; j < BUNDLE; j++) {
            UNROLLED
            for (int v = 0; v < PARTS; v++)
                sum[v] += byte_popcounts((halves)partners(band, &probes, i + j, digits, v));
        }
        UNROLLED
        for (int v = 0; v < PARTS; v++) {
            cells[v] = halves_add_saturated(cells[v], sum[v] & 255);
            cells[PARTS + v] = halves_add_saturated(cells[PARTS + v], sum[v] >> 8);
        }
    }
}

static bool dense_fill(const nq_side *side, nq_band *band, nq_matrix cells)
{
    if (!nq_placements_reserve(&band->probes, 2 * band->probes.size + BUNDLE * band->rows))
        return false;
    size_t end = 0;
    for (size_t i = 0; i < side->pass_count; i++) {
        const nq_pass *pass = &side->passes[i];
        if (!i || pass->common != pass[-1].common)
            end = bundle_probes(band, pass->common, side->quarter.digits > NQ_CODE_DIGITS);
        fill_tables(band, &side->quarter, pass->slice, pass->common);
        nq_matrix stripe = {cells.cells + (size_t)pass->stripe * NQ_STRIPE, cells.width};
        WITH_CONSTANT_DIGITS(count_bundles, side->quarter.digits, band, end, stripe);
    }
    return true;
}
