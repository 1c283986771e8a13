/* Turns the paths of a traced search (search.h) back into solutions, with one path in each word of a vector. */

enum { ROWS_IN_A_WORD = 4 };

/* Item i of each array belongs to path i. */
typedef struct {
    _Alignas(64) uint32_t open[NQ_SINK_SOLUTIONS];
    uint32_t left[NQ_SINK_SOLUTIONS], right[NQ_SINK_SOLUTIONS];
    uint32_t columns[NQ_MAX_N / ROWS_IN_A_WORD][NQ_SINK_SOLUTIONS]; /* a byte for each row */
} replay_boards;

/* Plays each path's move at that level, and notes its column. */
KERNEL_INLINE void replay_level(const nq_search *search, int level, const uint32_t *paths, size_t count,
                                replay_boards *b)
{
    int below = search->levels - 1 - level, row = search->row[level], gap = below ? search->row[level + 1] - row : 0;
    uint32_t allowed = search->allowed[level], field = nq_low_bits(nq_path_shift(below + 1));
    uint32_t *columns = b->columns[row / ROWS_IN_A_WORD];
    for (size_t i = 0; i < count; i += WORDS) {
        words open = words_load(b->open + i), left = words_load(b->left + i), right = words_load(b->right + i);
        words moves = open & allowed & ~(left | right), move = (words_load(paths + i) & field) >> nq_path_shift(below);
        for (uint32_t passed = 0; passed < (uint32_t)below; passed++)
            moves &= moves - ((passed - move) >> 31); /* drops the lowest move, in the words where passed < move */
        words queen = moves & -moves;
        words_store(columns + i, words_load(columns + i) | words_bit_index(queen) << 8 * (row % ROWS_IN_A_WORD));
        words_store(b->open + i, open ^ queen);
        words_store(b->left + i, (left | queen) << gap);
        words_store(b->right + i, (right | queen) >> gap);
    }
}

static void search_replay(const nq_search *search, const uint32_t *paths, size_t count, int n, uint8_t *solutions)
{
    replay_boards b = {0};
    for (size_t i = 0; i < count; i++) {
        const nq_seed *seed = &search->seeds[nq_path_seed(paths[i])];
        b.open[i] = seed->masks.open;
        b.left[i] = seed->masks.left;
        b.right[i] = seed->masks.right;
        memcpy(solutions + i * n, seed->columns, NQ_MAX_N); /* the next solution overwrites what is too much */
    }
    for (int level = 0; level < search->levels; level++)
        replay_level(search, level, paths, count, &b);
    for (int word = search->row[0] / ROWS_IN_A_WORD; word * ROWS_IN_A_WORD < n; word++) {
        uint8_t *to = solutions + (size_t)word * ROWS_IN_A_WORD;
        for (size_t i = 0; i < count; i++, to += n) {
            uint32_t columns;
            memcpy(&columns, to, sizeof columns);
            columns |= b.columns[word][i];
            memcpy(to, &columns, sizeof columns);
        }
    }
}
