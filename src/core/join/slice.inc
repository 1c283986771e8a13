/* Tests a probe against a slice, with one table look-up for every two or three queens. Both joins build on this. */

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

/* The columns that a queen in column x attacks in a row that far away. */
KERNEL_INLINE unsigned attacked_by(size_t x, int distance)
{
    return 1U << x | 1U << x << distance | 1U << x >> distance;
}

/* table[x] = safe[x] & others, for each x of the set. */
KERNEL_INLINE void fill_entries(nq_lane_set *table, const nq_lane_set *safe, unsigned set, const nq_lane_set *a,
                                const nq_lane_set *b)
{
    words others[PARTS];
    for (int v = 0; v < PARTS; v++)
        others[v] = parts_of(a)[v] & parts_of(b)[v];
    for (; set; set &= set - 1)
        for (size_t v = 0, x = nq_lowest(set); v < PARTS; v++)
            parts_of(&table[x])[v] = parts_of(&safe[x])[v] & others[v];
}

static void fill_table(nq_lane_set *table, const nq_quarter *probes, int digit, const nq_slice *slice, uint32_t common)
{
    int first = probes->first_queen[digit], queens = probes->first_queen[digit + 1] - first;
    const int *row = probes->row + first;
    size_t width = probes->width;
    nq_lane_set safe[3][NQ_MAX_LINES];
    unsigned live[3] = {0};
    for (int i = 0; i < queens; i++)
        live[i] = probes->allowed[first + i] & find_safe_lanes(slice, probes->square[first + i], probes->width, common,
                                                               queens > 1 ? safe[i] : table + 1);
    if (queens == 0)
        table[1] = slice->in_use;
    for (unsigned ys = live[1]; ys; ys &= ys - 1) {
        size_t y = nq_lowest(ys);
        unsigned xs = live[0] & ~attacked_by(y, row[0] - row[1]);
        if (queens == 2) {
            fill_entries(table + y * width, safe[0], xs, &safe[1][y], &safe[1][y]);
            continue;
        }
        for (unsigned zs = live[2] & ~attacked_by(y, row[1] - row[2]); zs; zs &= zs - 1) {
            size_t z = nq_lowest(zs);
            fill_entries(table + (z * width + y) * width, safe[0], xs & ~attacked_by(z, row[0] - row[2]), &safe[1][y],
                         &safe[2][z]);
        }
    }
}

/* Writes only the entries that a probe can ask for: its queens stand on allowed cells and do not attack each other,
 * and if it reaches the slice they avoid `common`. Entry 0 is never written, so it stays zero for blanks. */
static void fill_tables(nq_band *band, const nq_quarter *probes, const nq_slice *slice, uint32_t common)
{
    for (int digit = 0; digit < probes->digits; digit++)
        fill_table(band->table[digit], probes, digit, slice, common);
}

enum { STAGED = 256 };

/* Some probes' digits as byte offsets into their tables. Vectors work these out, which halves the instructions of the
 * loops that look them up. */
typedef struct {
    _Alignas(64) uint32_t of_digit[NQ_MAX_DIGITS][STAGED];
} staged_probes;

/* Stages a vector of probes, from position i of the list to position `at`. */
KERNEL_INLINE void stage_probes(staged_probes *staged, size_t at, const nq_placements *probes, size_t i, int digits)
{
    UNROLLED
    for (int digit = 0; digit < digits; digit++) {
        words word = words_load((digit < NQ_CODE_DIGITS ? probes->code : probes->tag) + i);
        words_store(staged->of_digit[digit] + at,
                    (word >> nq_digit_shift(digit) % 32 & nq_digit_mask(digit)) * (uint32_t)sizeof(nq_lane_set));
    }
}

/* One vector of the lanes that share no diagonal with staged probe i. */
KERNEL_INLINE words partners(const nq_band *band, const staged_probes *staged, size_t i, int digits, int part)
{
    words lanes = ~(words){0};
    UNROLLED
    for (int digit = 0; digit < digits; digit++)
        lanes &= ((const words *)((const char *)band->table[digit] + staged->of_digit[digit][i]))[part];
    return lanes;
}

/* Calls function(digits, ...) with a constant, so that each number of digits gets a loop of its own. */
#define WITH_CONSTANT_DIGITS(function, digits, ...) \
    ((digits) == 1   ? function(1, __VA_ARGS__)     \
     : (digits) == 2 ? function(2, __VA_ARGS__)     \
     : (digits) == 3 ? function(3, __VA_ARGS__)     \
     : (digits) == 4 ? function(4, __VA_ARGS__)     \
                     : function(NQ_MAX_DIGITS, __VA_ARGS__))
