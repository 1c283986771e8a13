/* The state of the vector search (search.inc), which finishes many partial boards at once.
 *
 * A level is a row that still needs a queen. Each level has a stack of the partial boards that have a move left to try
 * there. The boards that the caller puts on the first stack are the seeds.
 *
 * For listing, the search is traced: it leaves a path of 32 bits for each solution. That has the seed's number and, for
 * each level, which of its moves was taken, counted from 0. Paths sort as their solutions do.
 *
 *   levels left to fill   seed    10      9       8       7       6      5     4     3     2   1
 *   bits                  31..25  24..21  20..17  16..14  13..11  10..8  7..5  4..3  2..1  0   none
 *
 * If seed 1 has four levels, and takes the moves 2, 0, 1 and 0, the path is 1 << 25 | 2 << 3 | 0 << 1 | 1. */
#pragma once

#include "base/cancel.h"
#include "core/board.h"
#include "core/sink.h"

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

/* What a path begins with. */
typedef struct {
    nq_masks masks;            /* at the first level */
    uint8_t columns[NQ_MAX_N]; /* 0 in the rows of the levels */
} nq_seed;

typedef struct {
    int levels, top;
    uint32_t unplaced_columns;
    int row[NQ_MAX_N];
    uint32_t allowed[NQ_MAX_N];
    const atomic_bool *cancel;
    nq_stack stacks[NQ_MAX_N];

    /* Of a traced search. */
    nq_seed seeds[NQ_TRACED_SEEDS];
    uint32_t *paths; /* with room for a vector beyond the last */
    size_t path_count, path_room;
    bool out_of_memory;
} nq_search;

/* Where the number of a move lies in a path, when so many levels follow it. With r levels to fill, a level has at most
 * r moves, so its field is ceil(log2 r) bits wide. The seed's number counts as the level above the last traced. */
static inline int nq_path_shift(int levels_below)
{
    static const int shift[NQ_TRACED_LEVELS + 1] = {0, 0, 1, 3, 5, 8, 11, 14, 17, 21, 25};
    return shift[levels_below];
}

static inline uint32_t nq_path_seed(uint32_t path)
{
    return path >> nq_path_shift(NQ_TRACED_LEVELS);
}

/* Makes the levels: the rows from `top` down that are not placed. */
void nq_search_prepare(nq_search *search, const nq_board *board, int top);

/* Brings the masks of row `top` down to the first level, which must exist. */
nq_masks nq_search_enter(const nq_search *search, nq_masks masks);

/* Adds a seed, given by its masks at the first level. */
void nq_search_seed(nq_search *search, nq_masks masks, uint32_t path);

/* The hot loops of the prefix method, which every kernel compiles from search.inc and replay.inc. */
typedef struct nq_search_loops {
    uint64_t (*count)(nq_search *search);
    bool (*trace)(nq_search *search); /* false when out of memory */
    /* Writes the solutions of at most NQ_SINK_SOLUTIONS paths, n bytes each. It may overwrite NQ_MAX_N more. */
    void (*replay)(const nq_search *search, const uint32_t *paths, size_t count, int n, uint8_t *solutions);
} nq_search_loops;
