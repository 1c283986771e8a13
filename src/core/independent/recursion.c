#include "core/independent/recursion.h"

enum {
    DESCENTS = 32,
    CELLS_IN_A_STEP = 4,
    SHORT_SEARCH_ROWS = 6 /* a search of no more rows is over too soon to be worth cancelling */
};

/* A row has cells of one colour in its even columns only, or in its odd ones. Cell i of it is in column 2i + parity.
 * Only every other diagonal has that colour, so those are numbered by halves too: cell i lies on the rising diagonal
 * i + rising, and on the falling one i + falling. */
typedef struct {
    uint32_t allowed;
    int parity, rising, falling;
} colour_row;

/* What the queens so far have taken. The even columns are the low half of `columns`, and the odd ones its high half. */
typedef struct {
    uint32_t columns, rising, falling;
} taken;

typedef struct {
    const nq_recursion *recursion;
    colour_row rows[NQ_MAX_N];
    int row_count;
    uint32_t flip;   /* turns the columns that this colour takes into those of the pattern's colour */
    uint64_t *tally; /* a cell for each X and Y. It grows by one at a time, so 64 bits outlast any run */
    size_t width;    /* how many Y there are */
} search;

static size_t choose(int all, int some)
{
    size_t ways = 1;
    for (int i = 0; i < some; i++)
        ways = ways * (all - i) / (i + 1);
    return ways;
}

uint64_t nq_recursion_bytes(int n)
{
    return 2 * sizeof(uint64_t) * choose(nq_rule_lines(n, 0), nq_rule_lines(n, 0) / 2) *
           choose(nq_rule_lines(n, 1), nq_rule_lines(n, 1) / 2);
}

void nq_recursion_open(nq_recursion *recursion, const nq_rule_book *book, const nq_rules *rules,
                       const atomic_bool *cancel)
{
    recursion->book = book;
    recursion->rules = rules;
    recursion->cancel = cancel;
    uint16_t seen[NQ_RULE_LINES + 1] = {0};
    for (unsigned set = 0; set < 1U << nq_rule_lines(rules->board.n, 0); set++)
        recursion->place[set] = seen[nq_popcount(set)]++;
}

void nq_recursion_close(nq_recursion *recursion)
{
    nq_buffer_free(&recursion->tallies);
}

/* The search for the pattern's own colour, or for the other one in the other rows. It has no tally yet. */
static search search_for(const nq_recursion *recursion, const nq_rule_pattern *pattern, bool own)
{
    const nq_board *board = &recursion->rules->board;
    int n = board->n;
    search s = {.recursion = recursion,
                .flip = own ? 0 : nq_low_bits(nq_rule_lines(n, 0)) | nq_low_bits(nq_rule_lines(n, 1)) << NQ_RULE_LINES};
    for (int row = 0; row < n; row++) {
        if ((pattern->rows >> row & 1) != own)
            continue;
        int parity = nq_column_parity(own ? pattern->colour : nq_other_colour(pattern->colour), row);
        colour_row *next = &s.rows[s.row_count++];
        *next = (colour_row){0, parity, (row + parity) / 2, (n - 1 - row + parity) / 2};
        for (int i = 0; i < nq_rule_lines(n, parity); i++)
            next->allowed |= (board->allowed[row] >> (2 * i + parity) & 1) << i;
    }
    return s;
}

/* How many columns of that parity the search takes. */
static int queens_in(const search *s, int parity)
{
    int queens = 0;
    for (int i = 0; i < s->row_count; i++)
        queens += s->rows[i].parity == parity;
    return queens;
}

/* How many sets of them there are. */
static size_t sets_of(const search *s, int parity)
{
    return choose(nq_rule_lines(s->recursion->rules->board.n, parity), queens_in(s, parity));
}

static uint32_t free_cells(const colour_row *row, taken t)
{
    return row->allowed &
           ~(t.columns >> row->parity * NQ_RULE_LINES | t.rising >> row->rising | t.falling >> row->falling);
}

static taken with_queen(const colour_row *row, taken t, uint32_t cell)
{
    return (taken){t.columns | cell << row->parity * NQ_RULE_LINES, t.rising | cell << row->rising,
                   t.falling | cell << row->falling};
}

static void tally(const search *s, uint32_t columns)
{
    const uint16_t *place = s->recursion->place;
    columns ^= s->flip;
    s->tally[place[columns % NQ_RULE_SETS] * s->width + place[columns / NQ_RULE_SETS]]++;
}

/* Tries each of the `cells` that are free in that row. */
static void place_queens(const search *s, const colour_row *row, taken t, uint32_t cells)
{
    ptrdiff_t rows_left = s->rows + s->row_count - row - 1;
    if (rows_left > SHORT_SEARCH_ROWS && nq_cancelled(s->recursion->cancel))
        return;
    for (; cells; cells &= cells - 1) {
        taken next = with_queen(row, t, cells & -cells);
        uint32_t next_cells = rows_left ? free_cells(row + 1, next) : 0;
        if (next_cells)
            place_queens(s, row + 1, next, next_cells);
        else if (!rows_left)
            tally(s, next.columns);
    }
}

static void run(const search *s)
{
    if (s->row_count)
        place_queens(s, s->rows, (taken){0}, s->rows->allowed);
    else
        tally(s, 0);
}

nq_status nq_recursion_count(nq_recursion *recursion, const nq_rule_pattern *pattern, nq_u128 *total, nq_error *err)
{
    search own = search_for(recursion, pattern, true), other = search_for(recursion, pattern, false);
    size_t height = sets_of(&own, 0), width = own.width = other.width = sets_of(&own, 1);
    own.tally = nq_buffer_zeroed(&recursion->tallies, 2 * height * width * sizeof *own.tally);
    if (!own.tally)
        return nq_fail_memory(err);
    other.tally = own.tally + height * width;
    run(&own);
    run(&other);
    unsigned x = nq_low_bits(queens_in(&own, 0));
    for (size_t cell = 0; cell < height * width && !nq_cancelled(recursion->cancel); x = nq_rule_next_set(x)) {
        unsigned y = nq_low_bits(queens_in(&own, 1));
        for (size_t end = cell + width; cell < end; cell++, y = nq_rule_next_set(y))
            if (own.tally[cell] && other.tally[cell])
                *total += (nq_u128)own.tally[cell] * other.tally[cell] * pattern->weight *
                          recursion->book->column_weight(recursion->rules, pattern, x, y);
    }
    return NQ_OK;
}

/* Knuth's estimate: a level of the search has about as many queens as the product of the choices down to it. */
static double descend(const search *s, uint64_t *seed)
{
    double ways = 1, queens = 0;
    taken t = {0};
    for (const colour_row *row = s->rows; row < s->rows + s->row_count && free_cells(row, t); row++) {
        queens += ways *= nq_popcount(free_cells(row, t));
        t = with_queen(row, t, nq_random_bit(seed, free_cells(row, t)));
    }
    return queens;
}

double nq_recursion_steps(const nq_recursion *recursion, const nq_rule_pattern *pattern, uint64_t *seed)
{
    search own = search_for(recursion, pattern, true), other = search_for(recursion, pattern, false);
    double queens = 0;
    for (int i = 0; i < DESCENTS; i++)
        queens += descend(&own, seed) + descend(&other, seed);
    return queens / DESCENTS + (double)(sets_of(&own, 0) * sets_of(&own, 1)) / CELLS_IN_A_STEP;
}
