/* Tests a probe against a slice, with one table look-up for every two queens. Both joins build on this. */

enum { PARTS = sizeof(nq_lane_set) / VECTOR_BYTES }; /* vectors in a set of lanes */

KERNEL_INLINE words *parts_of(const nq_lane_set *lanes)
{
    return (words *)lanes;
}

/* The lanes that a queen on each square of a row leaves alone. Returns the squares that avoid `common`. */
KERNEL_INLINE unsigned find_safe_lanes(const nq_slice *slice, const nq_square *squares, int width, uint32_t common,
                                       nq_lane_set *safe)
{
    unsigned live = 0;
    for (int x = 0; x < width; x++) {
        for (int v = 0; v < PARTS; v++)
            parts_of(&safe[x])[v] =
                parts_of(&slice->free[squares[x].sum])[v] & parts_of(&slice->free[squares[x].difference])[v];
        live |= (unsigned)!(squares[x].footprint & common) << x;
    }
    return live;
}

/* Writes the entries that pair some of the columns `xs` with each of `ys`, and returns the rest of `xs`. It takes a
 * fixed number of them, if need be the last one again, as a loop of varying length would mispredict for each y. */
KERNEL_INLINE unsigned fill_entries(nq_lane_set *table, unsigned xs, const nq_lane_set *safe_x, unsigned ys,
                                    const nq_lane_set *safe_y)
{
    enum { AT_A_TIME = 8 / PARTS + (PARTS > 4) };
    nq_lane_set *entries[AT_A_TIME];
    words of_x[AT_A_TIME][PARTS];
    unsigned last = 1U << nq_highest(xs);
    UNROLLED
    for (size_t i = 0; i < AT_A_TIME; i++, xs &= xs - 1) {
        size_t x = nq_lowest(xs | last);
        entries[i] = table + x;
        UNROLLED
        for (int v = 0; v < PARTS; v++)
            of_x[i][v] = parts_of(&safe_x[x])[v];
    }
    for (; ys; ys &= ys - 1) {
        size_t y = nq_lowest(ys);
        UNROLLED
        for (int v = 0; v < PARTS; v++) {
            words of_y = parts_of(&safe_y[y])[v];
            UNROLLED
            for (size_t i = 0; i < AT_A_TIME; i++)
                parts_of(entries[i] + (y << NQ_QUEEN_BITS))[v] = of_x[i][v] & of_y;
        }
    }
    return xs;
}

static void fill_table(nq_lane_set *table, const nq_quarter *probes, int digit, const nq_slice *slice, uint32_t common)
{
    int first = 2 * digit, queens = probes->queens - first;
    if (queens == 0)
        table[1] = slice->free[2 * probes->n];
    if (queens == 1)
        find_safe_lanes(slice, probes->square[first], probes->width, common, table + 1);
    if (queens < 2)
        return;
    nq_lane_set safe[2][NQ_MAX_LINES];
    unsigned live[2];
    for (int i = 0; i < 2; i++)
        live[i] = probes->allowed[first + i] &
                  find_safe_lanes(slice, probes->square[first + i], probes->width, common, safe[i]);
    for (unsigned xs = live[0]; xs;)
        xs = fill_entries(table, xs, safe[0], live[1], safe[1]);
    table[0] = (nq_lane_set){0};
}

/* Writes only the entries that a probe can ask for: its queens stand on allowed cells, and if it reaches the slice they
 * avoid `common`. Entry 0 is left zero, for blanks. */
static void fill_tables(nq_band *band, const nq_slice *slice, uint32_t common)
{
    const nq_quarter *probes = band->quarter;
    for (int digit = 0; digit < probes->digits; digit++)
        fill_table(band->table[digit], probes, digit, slice, common);
}

enum { STAGED = 256 };

/* Some probes' digits as byte offsets into their tables. Vectors work these out, which halves the instructions of the
 * loops that look them up. Two offsets share a word: those of digits 0 and 2, of 1 and 3, and of 4 and 5. */
typedef struct {
    _Alignas(64) uint32_t of_pair[NQ_MAX_DIGITS / 2][STAGED];
} staged_probes;

/* Stages a vector of probes, from position i of the list to position `at`, and asks for those of the next batch. */
KERNEL_INLINE void stage_probes(staged_probes *staged, size_t at, const nq_placements *probes, size_t i, int digits)
{
    enum { ENTRY_BYTES = sizeof(nq_lane_set), LOW_BYTES = 0x00ff00ff };
    words code = words_load(probes->code + i);
    __builtin_prefetch(probes->code + i + STAGED);
    __builtin_prefetch(probes->footprint + i + STAGED);
    words_store(staged->of_pair[0] + at, (code & LOW_BYTES) * ENTRY_BYTES);
    if (digits > 1)
        words_store(staged->of_pair[1] + at, (code >> NQ_DIGIT_BITS & LOW_BYTES) * ENTRY_BYTES);
    if (digits > NQ_CODE_DIGITS) {
        words tag = words_load(probes->tag + i) & UINT16_MAX;
        words_store(staged->of_pair[2] + at, ((tag | tag << NQ_DIGIT_BITS) & LOW_BYTES) * ENTRY_BYTES);
    }
}

/* One vector of the lanes that share no diagonal with staged probe i. */
KERNEL_INLINE words partners(const nq_band *band, const staged_probes *staged, size_t i, int digits, int part)
{
    static const int pair_of[NQ_MAX_DIGITS] = {0, 1, 0, 1, 2, 2}, shift_of[NQ_MAX_DIGITS] = {0, 0, 16, 16, 0, 16};
    words lanes = ~(words){0};
    UNROLLED
    for (int digit = 0; digit < digits; digit++) {
        size_t offset = (uint16_t)(staged->of_pair[pair_of[digit]][i] >> shift_of[digit]);
        lanes &= ((const words *)((const char *)band->table[digit] + offset))[part];
    }
    return lanes;
}

/* Calls function(digits, ...) with a constant, so that each number of digits gets a loop of its own. */
#define WITH_CONSTANT_DIGITS(function, digits, ...) \
    ((digits) == 1   ? function(1, __VA_ARGS__)     \
     : (digits) == 2 ? function(2, __VA_ARGS__)     \
     : (digits) == 3 ? function(3, __VA_ARGS__)     \
     : (digits) == 4 ? function(4, __VA_ARGS__)     \
     : (digits) == 5 ? function(5, __VA_ARGS__)     \
                     : function(NQ_MAX_DIGITS, __VA_ARGS__))
