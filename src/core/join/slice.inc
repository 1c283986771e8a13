/* Tests a probe against a slice (slice.h), with one table look-up for every two queens. An entry has the lanes that
 * those two queens leave alone, so the AND of a probe's entries has its hits. All three joins build on this. */

enum { PARTS = sizeof(nq_lane_set) / VECTOR_BYTES }; /* vectors in a set of lanes */

KERNEL_INLINE words *parts_of(const nq_lane_set *lanes)
{
    return (words *)lanes;
}

/* One vector of the lanes that a queen on this square leaves alone. */
KERNEL_INLINE words safe_lanes(const nq_slice *slice, const nq_square *square, int part)
{
    return parts_of(&slice->free[square->sum])[part] & parts_of(&slice->free[square->difference])[part];
}

/* The columns in which a queen of the probes can stand, and avoid the `common` diagonals. */
KERNEL_INLINE unsigned live_columns(const nq_band *band, int queen, uint32_t common)
{
    unsigned live = 0;
    UNROLLED
    for (size_t x = 0; x < NQ_MAX_LINES; x += WORDS)
        live |= words_disjoint(words_load(band->quarter->footprint[queen] + x), (words){0} + common) << x;
    return live & band->probe_columns & band->quarter->allowed[queen];
}

/* Writes the entries that pair some of the columns `xs` with each of `ys`, and returns the rest of `xs`. It takes a
 * fixed number of them, if need be the last one again, as a loop of varying length would mispredict for each y. */
KERNEL_INLINE unsigned fill_entries(nq_lane_set *table, const nq_slice *slice, const nq_square (*squares)[NQ_MAX_LINES],
                                    unsigned xs, unsigned ys)
{
    enum { AT_A_TIME = PARTS > 2 ? 2 : 5 };
    nq_lane_set *entries[AT_A_TIME];
    words of_x[AT_A_TIME][PARTS];
    unsigned last = 1U << nq_highest(xs);
    UNROLLED
    for (size_t i = 0; i < AT_A_TIME; i++, xs &= xs - 1) {
        size_t x = nq_lowest(xs | last);
        entries[i] = table + x;
        UNROLLED
        for (int v = 0; v < PARTS; v++)
            of_x[i][v] = safe_lanes(slice, &squares[0][x], v);
    }
    for (; ys; ys &= ys - 1) {
        size_t y = nq_lowest(ys);
        words of_y[PARTS];
        UNROLLED
        for (int v = 0; v < PARTS; v++)
            of_y[v] = safe_lanes(slice, &squares[1][y], v);
        UNROLLED
        for (size_t i = 0; i < AT_A_TIME; i++) {
            UNROLLED
            for (int v = 0; v < PARTS; v++)
                parts_of(entries[i] + (y << NQ_QUEEN_BITS))[v] = of_x[i][v] & of_y[v];
        }
    }
    return xs;
}

KERNEL_INLINE void fill_table(nq_band *band, int digit, const nq_slice *slice, uint32_t common)
{
    const nq_quarter *probes = band->quarter;
    nq_lane_set *table = band->table[digit];
    int first = 2 * digit, queens = probes->queens - first;
    if (queens == 0)
        table[1] = slice->free[2 * probes->centre.n];
    for (int x = 0; queens == 1 && x < probes->width; x++)
        for (int v = 0; v < PARTS; v++)
            parts_of(&table[x + 1])[v] = safe_lanes(slice, &probes->square[first][x], v);
    if (queens < 2)
        return;
    for (unsigned xs = live_columns(band, first, common), ys = live_columns(band, first + 1, common); xs;)
        xs = fill_entries(table, slice, probes->square + first, xs, ys);
    table[0] = (nq_lane_set){0};
}

/* Writes only the entries that a probe can ask for: its queens stand on allowed cells, and if it reaches the slice they
 * avoid `common`. Entry 0 is left zero, for blanks. */
static __attribute__((noinline)) void fill_tables(nq_band *band, const nq_slice *slice, uint32_t common)
{
    const nq_quarter *probes = band->quarter;
    for (int digit = 0; digit < probes->digits; digit++)
        fill_table(band, digit, slice, common);
}

enum { STAGED = 256, DIGIT_PAIRS = NQ_MAX_DIGITS / 2 };

/* A probe's digits as byte offsets of their entries: from table 0 for those of the code, and from table 4 for the
 * rest. Vectors work these out, which halves the instructions of the loops that look them up. Two offsets share a word:
 * those of digits 0 and 2, of 1 and 3, and of 4 and 5. */
typedef struct {
    uint32_t of_pair[DIGIT_PAIRS];
} staged_probe;

/* Those words of many probes, in parallel arrays. */
typedef struct {
    uint32_t *of_pair[DIGIT_PAIRS];
} staged_probes;

/* Memory for such arrays. */
typedef struct {
    _Alignas(64) uint32_t of_pair[DIGIT_PAIRS][STAGED];
} staged_batch;

KERNEL_INLINE staged_probes staged_in(staged_batch *batch)
{
    return (staged_probes){{batch->of_pair[0], batch->of_pair[1], batch->of_pair[2]}};
}

KERNEL_INLINE staged_probe staged_at(const staged_probes *staged, size_t i, int digits)
{
    return (staged_probe){{staged->of_pair[0][i], digits > 1 ? staged->of_pair[1][i] : 0,
                           digits > NQ_CODE_DIGITS ? staged->of_pair[2][i] : 0}};
}

/* The offsets of the digits in bytes 0 and 2 of each word, for their entries in these two tables. */
KERNEL_INLINE words offsets_of(words digits, uint32_t low_table, uint32_t high_table)
{
    _Static_assert(sizeof(nq_lane_set[NQ_CODE_DIGITS][NQ_DIGIT_VALUES]) <= 1 << 16, "an offset must fit half a word");
    return ((digits & 0x00ff00ff) | (low_table | high_table << 16) * NQ_DIGIT_VALUES) * (uint32_t)sizeof(nq_lane_set);
}

/* Stages a vector of probes, from position i of the list to position `at`, and prefetches those of the next batch. */
KERNEL_INLINE void stage_probes(const staged_probes *staged, size_t at, const nq_placements *probes, size_t i,
                                int digits)
{
    words code = words_load(probes->code + i);
    __builtin_prefetch(probes->code + i + STAGED);
    __builtin_prefetch(probes->footprint + i + STAGED);
    words_store(staged->of_pair[0] + at, offsets_of(code, 0, 2));
    if (digits > 1)
        words_store(staged->of_pair[1] + at, offsets_of(code >> NQ_DIGIT_BITS, 1, 3));
    if (digits > NQ_CODE_DIGITS) {
        words tag = words_load(probes->tag + i) & UINT16_MAX;
        words_store(staged->of_pair[2] + at, offsets_of(tag | tag << NQ_DIGIT_BITS, 0, 1));
    }
}

/* One vector of the lanes that share no diagonal with the probe. */
KERNEL_INLINE words partners(const nq_band *band, staged_probe probe, int digits, int part)
{
    static const int pair_of[NQ_MAX_DIGITS] = {0, 1, 0, 1, 2, 2}, shift_of[NQ_MAX_DIGITS] = {0, 0, 16, 16, 0, 16};
    words lanes = ~(words){0};
    UNROLLED
    for (int digit = 0; digit < digits; digit++) {
        size_t offset = (uint16_t)(probe.of_pair[pair_of[digit]] >> shift_of[digit]);
        lanes &= ((const words *)((const char *)band->table[digit / NQ_CODE_DIGITS * NQ_CODE_DIGITS] + offset))[part];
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
