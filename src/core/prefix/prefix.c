/* The method prefix, which searches row by row. Its counter gives each unit (units.h) to the vector search for a count,
 * to the lister for solutions, or to plain recursion for a recount. */
#include <stdlib.h>
#include <string.h>

#include "core/prefix/lister.h"
#include "core/prefix/units.h"

/* A longer search is sampled by a random part. */
enum { SAMPLE_LEVELS = 16, RECOUNT_SAMPLE_LEVELS = 13 };

typedef struct {
    nq_counter base;
    nq_cursor cursor;
    bool counted; /* the cursor's unit; it moves on only when the next is wanted, as there may be none */
    nq_search search;
    nq_lister lister;
} prefix_counter;

static nq_status open_counter(nq_counter *base, nq_error *err)
{
    (void)err;
    prefix_counter *counter = (prefix_counter *)base;
    counter->search.cancel = counter->cursor.walk.cancel = base->setup.cancel;
    return NQ_OK;
}

static void close_counter(nq_counter *base)
{
    prefix_counter *counter = (prefix_counter *)base;
    free(counter->search.paths);
    nq_lister_free(&counter->lister);
}

static nq_status seek(nq_counter *base, const nq_start *start, nq_error *err)
{
    (void)err;
    prefix_counter *counter = (prefix_counter *)base;
    nq_cursor_seek(&counter->cursor, &base->problem, start);
    counter->counted = false;
    return NQ_OK;
}

/* The textbook search, which shares nothing with the kernels. `columns` holds the rows above. */
static uint64_t backtrack(const prefix_counter *counter, uint8_t *columns, int row, nq_masks masks)
{
    const nq_board *board = &counter->cursor.edges.board;
    if (row == board->n)
        return !counter->base.problem.least_only || nq_solution_is_least(columns, board->n);
    uint64_t total = 0;
    if (nq_cancelled(counter->base.setup.cancel))
        return 0;
    for (uint32_t moves = nq_masks_moves(masks, board->allowed[row]); moves; moves &= moves - 1) {
        columns[row] = (uint8_t)nq_lowest(moves);
        total += backtrack(counter, columns, row + 1, nq_masks_play(masks, moves & -moves, 1));
    }
    return total;
}

/* Moves to the next unit if it is of the same class and the step may take it. */
static bool take_another(prefix_counter *counter, uint64_t most, nq_tally *tally)
{
    if (++tally->units == most)
        return false;
    uint32_t edges = counter->cursor.edges.code;
    counter->counted = nq_cursor_next(&counter->cursor) && counter->cursor.edges.code == edges;
    return counter->counted;
}

static nq_status step_listing(prefix_counter *counter, uint64_t most, nq_tally *tally, nq_error *err)
{
    nq_lister_begin(&counter->lister, &counter->base, &counter->search);
    do
        NQ_TRY(nq_lister_add(&counter->lister, counter->cursor.walk.columns, err));
    while (take_another(counter, most, tally));
    NQ_TRY(nq_lister_flush(&counter->lister, err));
    tally->count = counter->lister.found;
    return NQ_OK;
}

static void step_plainly(prefix_counter *counter, uint64_t most, nq_tally *tally)
{
    const nq_walk *walk = &counter->cursor.walk;
    do {
        uint8_t columns[NQ_MAX_N];
        memcpy(columns, walk->columns, sizeof columns);
        tally->count += backtrack(counter, columns, walk->depth, walk->masks[walk->depth]);
    } while (take_another(counter, most, tally));
}

static void step_counting(prefix_counter *counter, uint64_t most, nq_tally *tally)
{
    const nq_walk *walk = &counter->cursor.walk;
    do
        nq_search_seed(&counter->search, nq_search_enter(&counter->search, walk->masks[walk->depth]), 0);
    while (take_another(counter, most, tally));
    tally->count = counter->base.setup.kernel->loops->search->count(&counter->search);
}

/* Many units at once keep the vectors full. Each level beyond twelve makes a unit some five times as long, so a step
 * takes a quarter as many, and stays short however the units differ. */
static uint64_t units_in_a_step(int levels)
{
    return levels <= 12 ? NQ_SWEEP : levels < 16 ? NQ_SWEEP >> 2 * (levels - 12) : 1;
}

static nq_status step(nq_counter *base, uint64_t max_units, nq_tally *tally, nq_error *err)
{
    prefix_counter *counter = (prefix_counter *)base;
    if (counter->counted && !nq_cursor_next(&counter->cursor))
        return NQ_STOPPED;
    counter->counted = true;
    nq_search_prepare(&counter->search, &counter->cursor.edges.board, base->problem.depth);
    uint64_t most = NQ_MIN(max_units, units_in_a_step(counter->search.levels));
    int weight = counter->cursor.edges.weight;
    bool recount = base->setup.recount;
    if (base->setup.sink || (base->problem.least_only && !recount))
        return step_listing(counter, most, tally, err);
    if (recount || counter->search.levels < 2)
        step_plainly(counter, most, tally);
    else
        step_counting(counter, most, tally);
    tally->count *= weight;
    return NQ_OK;
}

/* Goes down at random to a search that is short. There are about as many of those as the product of the choices. */
static bool sample(nq_counter *base, nq_sampling *sampling)
{
    prefix_counter *counter = (prefix_counter *)base;
    const nq_board *board = &counter->cursor.edges.board;
    nq_search *search = &counter->search;
    int row = base->problem.depth, levels = base->setup.recount ? RECOUNT_SAMPLE_LEVELS : SAMPLE_LEVELS;
    nq_masks masks = counter->cursor.walk.masks[row];
    uint8_t columns[NQ_MAX_N];
    memcpy(columns, counter->cursor.walk.columns, sizeof columns);
    nq_search_prepare(search, board, row);
    if (search->levels <= levels)
        return false;
    sampling->units++;
    double ways = 1;
    while (search->levels > levels) {
        uint32_t moves = nq_masks_moves(masks, board->allowed[row]);
        if (!moves)
            return true;
        ways *= nq_popcount(moves);
        uint32_t queen = nq_random_bit(&sampling->seed, moves);
        columns[row] = (uint8_t)nq_lowest(queen);
        masks = nq_masks_play(masks, queen, 1);
        nq_search_prepare(search, board, ++row);
    }
    double began_s = sampling->clock_s();
    if (base->setup.recount) {
        volatile uint64_t found = backtrack(counter, columns, row, masks); /* or the compiler drops the search */
        (void)found;
    } else {
        nq_search_seed(search, nq_search_enter(search, masks), 0);
        base->setup.kernel->loops->search->count(search);
    }
    sampling->skipped_s += (ways - 1) * (sampling->clock_s() - began_s);
    return true;
}

/* Deep enough for thousands of ranks to share, and shallow enough to number the units at once. */
static int default_depth(const nq_problem *problem)
{
    const nq_board *board = &problem->board;
    if (problem->symmetry) /* the edge queens alone already make about n^4 / 16 classes */
        return board->n < 20 ? 2 : board->n < 24 ? 3 : 4;
    int free_rows = board->n - nq_popcount(board->placed), depth = 0;
    for (int wanted = NQ_MIN(NQ_MAX((free_rows - 6) / 2, 2), 6); wanted && depth < board->n; depth++)
        wanted -= !(board->placed >> depth & 1);
    return depth;
}

const nq_method_spec nq_prefix_method = {.name = "prefix",
                                         .summary = "row by row",
                                         .abilities =
                                             NQ_CAN_LIST | NQ_CAN_RESTRICT | NQ_CAN_SKIP_SYMMETRY | NQ_CAN_TAKE_DEPTH,
                                         .numbering = 1,
                                         .default_depth = default_depth,
                                         .self_tests = {{.n = 10, .depth = 1, .total = 724}},
                                         .counter_size = sizeof(prefix_counter),
                                         .plan = nq_prefix_plan,
                                         .locate = nq_prefix_locate,
                                         .compare = nq_prefix_compare,
                                         .open = open_counter,
                                         .close = close_counter,
                                         .seek = seek,
                                         .step = step,
                                         .sample = sample};
