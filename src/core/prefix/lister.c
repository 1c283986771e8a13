#include "core/prefix/lister.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "core/prefix/walk.h"

void nq_lister_begin(nq_lister *lister, const nq_counter *counter, nq_search *search)
{
    const nq_board *board = &counter->problem.board;
    int top = board->n, levels = 0;
    while (top > counter->problem.depth && levels < NQ_TRACED_LEVELS)
        levels += !(board->placed >> --top & 1);
    nq_search_prepare(search, board, levels < 2 ? board->n : top); /* the kernel needs two levels */
    lister->problem = &counter->problem;
    lister->setup = &counter->setup;
    lister->search = search;
    lister->found = lister->seeds = 0;
}

static bool pass_on(nq_lister *lister, const uint8_t *columns)
{
    int n = lister->problem->board.n;
    if (lister->problem->least_only && !nq_solution_is_least(columns, n))
        return true;
    lister->found++;
    return !lister->setup->visit || lister->setup->visit(columns, n, lister->setup->context);
}

/* A radix sort: qsort would take as long as the search. Four passes leave the result where it began. */
static void sort_paths(uint32_t *paths, uint32_t *spare, size_t count)
{
    for (int shift = 0; shift < 32; shift += 8) {
        size_t next[257] = {0};
        for (size_t i = 0; i < count; i++)
            next[(paths[i] >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[next[paths[i] >> shift & 255]++] = paths[i];
        uint32_t *sorted = spare;
        spare = paths;
        paths = sorted;
    }
}

/* Returns the solution, which it writes over the lower rows of the path's seed. */
static const uint8_t *replay(nq_lister *lister, uint32_t path)
{
    const nq_search *search = lister->search;
    uint32_t seed = path >> nq_path_shift(NQ_TRACED_LEVELS);
    uint8_t *columns = lister->seed_columns[seed];
    nq_masks masks = lister->seed_masks[seed];
    for (int level = 0, below = search->levels - 1; below >= 0; level++, below--) {
        uint32_t moves = nq_masks_moves(masks, search->allowed[level]);
        uint32_t move = (path & nq_low_bits(nq_path_shift(below + 1))) >> nq_path_shift(below);
        /* Move numbers are mostly small and never predictable, so the first three are skipped without a branch. */
        moves &= moves - (move > 0);
        moves &= moves - (move > 1);
        moves &= moves - (move > 2);
        for (; move > 3; move--)
            moves &= moves - 1;
        columns[search->row[level]] = (uint8_t)nq_lowest(moves);
        if (below)
            masks = nq_masks_play(masks, moves & -moves, search->row[level + 1] - search->row[level]);
    }
    return columns;
}

nq_status nq_lister_flush(nq_lister *lister, nq_error *err)
{
    nq_search *search = lister->search;
    if (!lister->seeds)
        return NQ_OK;
    lister->seeds = 0;
    if (!lister->setup->kernel->loops->search->trace(search) ||
        !NQ_RESERVE(lister->spare, lister->spare_room, search->path_count))
        return nq_fail_memory(err);
    if (nq_cancelled(lister->setup->cancel))
        return NQ_STOPPED;
    if (search->path_count > 1)
        sort_paths(search->paths, lister->spare, search->path_count);
    for (size_t i = 0; i < search->path_count; i++)
        if (!pass_on(lister, replay(lister, search->paths[i])))
            return NQ_STOPPED;
    return !lister->setup->after_batch || lister->setup->after_batch(lister->setup->context) ? NQ_OK : NQ_STOPPED;
}

static void add_seed(nq_lister *lister, const nq_walk *walk)
{
    const nq_board *board = &lister->problem->board;
    uint32_t seed = lister->seeds++;
    memcpy(lister->seed_columns[seed], walk->columns, NQ_MAX_N);
    for (uint32_t rows = board->placed & ~nq_low_bits(walk->depth); rows; rows &= rows - 1)
        lister->seed_columns[seed][nq_lowest(rows)] = (uint8_t)nq_lowest(board->allowed[nq_lowest(rows)]);
    lister->seed_masks[seed] = nq_search_enter(lister->search, walk->masks[walk->depth]);
    nq_search_seed(lister->search, lister->seed_masks[seed], seed << nq_path_shift(NQ_TRACED_LEVELS));
}

nq_status nq_lister_add(nq_lister *lister, const uint8_t *prefix, nq_error *err)
{
    const nq_problem *problem = lister->problem;
    nq_walk walk = {.cancel = lister->setup->cancel};
    for (bool more = nq_walk_first(&walk, &problem->board, prefix, problem->depth, lister->search->top); more;
         more = nq_walk_next(&walk)) {
        if (problem->least_only && 2 * walk.columns[0] > problem->board.n)
            break; /* from here on the mirror image is less */
        if (lister->search->levels)
            add_seed(lister, &walk);
        else if (!pass_on(lister, walk.columns))
            return NQ_STOPPED;
        if (lister->seeds == NQ_TRACED_SEEDS)
            NQ_TRY(nq_lister_flush(lister, err));
    }
    return walk.gave_up ? NQ_STOPPED : NQ_OK;
}

void nq_lister_free(nq_lister *lister)
{
    free(lister->spare);
}
