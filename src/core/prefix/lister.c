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

/* It may change the solutions. */
static bool pass_on(nq_lister *lister, uint8_t *solutions, size_t count)
{
    int n = lister->problem->board.n;
    if (lister->problem->least_only) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (nq_solution_is_least(solutions + i * n, n))
                memmove(solutions + kept++ * n, solutions + i * n, n);
        count = kept;
    }
    lister->found += count;
    return !lister->setup->sink || lister->setup->sink(solutions, count, n, lister->setup->context);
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

nq_status nq_lister_flush(nq_lister *lister, nq_error *err)
{
    nq_search *search = lister->search;
    const nq_search_loops *loops = lister->setup->kernel->loops->search;
    if (!lister->seeds)
        return NQ_OK;
    lister->seeds = 0;
    if (!loops->trace(search) || !NQ_RESERVE(lister->spare, lister->spare_room, search->path_count))
        return nq_fail_memory(err);
    if (nq_cancelled(lister->setup->cancel))
        return NQ_STOPPED;
    if (search->path_count > 1)
        sort_paths(search->paths, lister->spare, search->path_count);
    uint8_t solutions[(NQ_SINK_SOLUTIONS + 1) * NQ_MAX_N];
    for (size_t first = 0; first < search->path_count; first += NQ_SINK_SOLUTIONS) {
        size_t count = NQ_MIN(search->path_count - first, NQ_SINK_SOLUTIONS);
        loops->replay(search, search->paths + first, count, lister->problem->board.n, solutions);
        if (!pass_on(lister, solutions, count))
            return NQ_STOPPED;
    }
    return NQ_OK;
}

static void add_seed(nq_lister *lister, const nq_walk *walk)
{
    const nq_board *board = &lister->problem->board;
    nq_seed *seed = &lister->search->seeds[lister->seeds];
    memcpy(seed->columns, walk->columns, NQ_MAX_N);
    for (uint32_t rows = board->placed & ~nq_low_bits(walk->depth); rows; rows &= rows - 1)
        seed->columns[nq_lowest(rows)] = (uint8_t)nq_lowest(board->allowed[nq_lowest(rows)]);
    seed->masks = nq_search_enter(lister->search, walk->masks[walk->depth]);
    nq_search_seed(lister->search, seed->masks, lister->seeds++ << nq_path_shift(NQ_TRACED_LEVELS));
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
        else if (!pass_on(lister, walk.columns, 1))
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
