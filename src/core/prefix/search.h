/* The state of the vector search (search.inc), which finishes many partial boards at once.
 *
 * A level is a row that still needs a queen; placed rows have none. Each level has a stack of the partial boards that
 * have a move left to try there. The caller puts seeds on the first stack. */
#pragma once

#include "base/cancel.h"
#include "core/board.h"

enum {
    NQ_SWEEP = 256, /* boards advanced in one go, and the most seeds */
    NQ_STACK_ROOM = 2 * NQ_SWEEP + 48,
    NQ_TRACED_LEVELS = 10, /* the most levels whose moves fit a path */
    NQ_TRACED_SEEDS = 128
};

typedef struct {
    _Alignas(64) uint32_t open[NQ_STACK_ROOM];
    uint32_t left[NQ_STACK_ROOM], right[NQ_STACK_ROOM], moves[NQ_STACK_ROOM], path[NQ_STACK_ROOM];
    size_t size;
} nq_stack;

typedef struct {
    int levels, top;
    uint32_t unplaced_columns;
    int row[NQ_MAX_N];
    uint32_t allowed[NQ_MAX_N];
    const atomic_bool *cancel;
    nq_stack stacks[NQ_MAX_N];

    /* A traced search leaves a path for each solution: the seed's number, then for each level the rank of the move
     * among that level's moves. Paths sort as their solutions do. */
    uint32_t *paths;
    size_t path_count, path_room;
    bool out_of_memory;
} nq_search;

/* Where the rank of a move lies in a path, when so many levels follow it. With r levels to fill, a level has at most
 * r moves, so its field is ceil(log2 r) bits wide. The seed's number counts as the level above the last traced. */
static inline int nq_path_shift(int levels_below)
{
    static const int shift[NQ_TRACED_LEVELS + 1] = {0, 0, 1, 3, 5, 8, 11, 14, 17, 21, 25};
    return shift[levels_below];
}

/* Makes the levels: the rows from `top` down that are not placed. */
void nq_search_prepare(nq_search *search, const nq_board *board, int top);

/* A front at row `top`, brought down to the first level, which must exist. */
nq_masks nq_search_enter(const nq_search *search, nq_masks masks);

/* Adds a seed, given by its front at the first level. */
void nq_search_seed(nq_search *search, nq_masks masks, uint32_t path);

/* The hot loops of the prefix method, which every kernel compiles from search.inc. */
typedef struct nq_search_loops {
    uint64_t (*count)(nq_search *search);
    bool (*trace)(nq_search *search); /* false when out of memory */
} nq_search_loops;
