#include "core/prefix/units.h"

#include <stdlib.h>
#include <string.h>

enum {
    BOOKMARKS = 8192,    /* the index has this many bookmarks however many units there are */
    MOST_BLOCKS = 65536, /* fixes the block size, so it is part of the format */
    DESCENTS = 4000
};

/* Numbering visits every placement of fewer rows. This many take a minute or two. */
static const double MOST_VISITS = 1e10;

/* Bookmarks among the units, from which locating one is a short walk. */
typedef struct {
    size_t count;
    uint64_t spacing;
    nq_start bookmarks[BOOKMARKS];
} unit_index;

nq_prefix nq_prefix_at(const nq_start *start)
{
    nq_prefix prefix;
    _Static_assert(sizeof prefix <= sizeof start->position, "a start must have room for a prefix");
    memcpy(&prefix, start->position, sizeof prefix);
    return prefix;
}

nq_start nq_prefix_start(uint32_t edges, const nq_walk *walk)
{
    nq_prefix prefix = {.edges = edges};
    memcpy(prefix.columns, walk->columns, walk->depth);
    nq_start start = {0};
    memcpy(start.position, &prefix, sizeof prefix);
    return start;
}

static bool enter_class(nq_cursor *cursor, uint32_t from)
{
    for (; !cursor->walk.gave_up && nq_edges_find(cursor->problem, from, &cursor->edges); from = cursor->edges.code + 1)
        if (nq_walk_first(&cursor->walk, &cursor->edges.board, NULL, 0, cursor->problem->depth))
            return true;
    return false;
}

bool nq_cursor_first(nq_cursor *cursor, const nq_problem *problem)
{
    cursor->problem = problem;
    return enter_class(cursor, 0);
}

bool nq_cursor_next(nq_cursor *cursor)
{
    return nq_walk_next(&cursor->walk) || enter_class(cursor, cursor->edges.code + 1);
}

void nq_cursor_seek(nq_cursor *cursor, const nq_problem *problem, const nq_start *start)
{
    cursor->problem = problem;
    nq_prefix prefix = nq_prefix_at(start);
    nq_edges_find(problem, prefix.edges, &cursor->edges);
    nq_walk_resume(&cursor->walk, &cursor->edges.board, prefix.columns, problem->depth);
}

static nq_start start_at(const nq_cursor *cursor, uint64_t unit)
{
    nq_start start = nq_prefix_start(cursor->edges.code, &cursor->walk);
    start.unit = unit;
    return start;
}

static void bookmark(unit_index *index, const nq_cursor *cursor, uint64_t unit)
{
    if (index->count && unit < index->bookmarks[index->count - 1].unit + index->spacing)
        return;
    if (index->count == BOOKMARKS) {
        for (size_t i = 0; i < BOOKMARKS / 2; i++)
            index->bookmarks[i] = index->bookmarks[2 * i];
        index->count = BOOKMARKS / 2;
        index->spacing *= 2;
    }
    index->bookmarks[index->count++] = start_at(cursor, unit);
}

static nq_status check_depth(const nq_problem *problem, nq_error *err)
{
    double visits = 0;
    if (problem->depth > 4) /* fewer rows cannot reach the limit */
        nq_board_estimate(&problem->board, problem->depth, DESCENTS, &visits);
    if (visits > MOST_VISITS)
        return nq_fail(err, NQ_ERR_INPUT, "depth %d is too deep for N=%d: numbering its units takes about %.0e steps",
                       problem->depth, problem->board.n, visits);
    return NQ_OK;
}

nq_status nq_prefix_plan(nq_plan *plan, nq_error *err)
{
    NQ_TRY(check_depth(&plan->problem, err));
    unit_index *index = plan->index = calloc(1, sizeof *index);
    if (!index)
        return nq_fail_memory(err);
    index->spacing = 1;
    nq_cursor cursor = {.walk.cancel = plan->cancel};
    for (bool more = nq_cursor_first(&cursor, &plan->problem); more; more = nq_cursor_next(&cursor)) {
        bookmark(index, &cursor, plan->units);
        plan->units += 1 + nq_walk_skip(&cursor.walk, UINT64_MAX);
    }
    plan->block_units = plan->units / MOST_BLOCKS + 1;
    return cursor.walk.gave_up ? NQ_STOPPED : NQ_OK;
}

void nq_prefix_locate(const nq_plan *plan, nq_start *start)
{
    const unit_index *index = plan->index;
    const nq_start *from =
        &index->bookmarks[nq_last_at_most(index->bookmarks, index->count, sizeof *from, start->unit)];
    nq_cursor cursor = {.walk.cancel = plan->cancel};
    nq_cursor_seek(&cursor, &plan->problem, from);
    uint64_t left = start->unit - from->unit;
    for (left -= nq_walk_skip(&cursor.walk, left); left; left -= nq_walk_skip(&cursor.walk, left)) {
        if (!nq_cursor_next(&cursor)) {
            *start = *from;
            return;
        }
        left--;
    }
    *start = start_at(&cursor, start->unit);
}

int nq_prefix_compare(const nq_plan *plan, const uint8_t *columns, const nq_start *start)
{
    return memcmp(columns, start->position + offsetof(nq_prefix, columns), plan->problem.depth);
}
