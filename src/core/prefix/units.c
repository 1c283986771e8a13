#include "core/prefix/units.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARKS = 8192,        /* the index has this many entries however many units there are */
    MOST_BLOCKS = 65536, /* fixes the block size, so it is part of the format */
    DESCENTS = 4000
};

/* Numbering visits every placement of fewer rows. This many take a minute or two. */
static const double MOST_VISITS = 1e10;

/* Bookmarks among the units, from which locating one is a short walk. */
typedef struct {
    size_t count;
    uint64_t spacing;
    nq_start marks[MARKS];
} unit_index;

static bool enter_class(nq_cursor *cursor, uint32_t from)
{
    for (; nq_edges_find(cursor->problem, from, &cursor->edges); from = cursor->edges.code + 1)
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
    nq_edges_find(problem, start->edges, &cursor->edges);
    nq_walk_resume(&cursor->walk, &cursor->edges.board, start->columns, problem->depth);
}

static nq_start start_at(const nq_cursor *cursor, uint64_t unit)
{
    nq_start start = {.unit = unit, .edges = cursor->edges.code};
    memcpy(start.columns, cursor->walk.columns, cursor->problem->depth);
    return start;
}

static void mark(unit_index *index, const nq_cursor *cursor, uint64_t unit)
{
    if (index->count && unit < index->marks[index->count - 1].unit + index->spacing)
        return;
    if (index->count == MARKS) {
        for (size_t i = 0; i < MARKS / 2; i++)
            index->marks[i] = index->marks[2 * i];
        index->count = MARKS / 2;
        index->spacing *= 2;
    }
    index->marks[index->count++] = start_at(cursor, unit);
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
    nq_cursor cursor;
    for (bool more = nq_cursor_first(&cursor, &plan->problem); more; more = nq_cursor_next(&cursor)) {
        mark(index, &cursor, plan->units);
        plan->units += 1 + nq_walk_skip(&cursor.walk, UINT64_MAX);
    }
    plan->block_units = plan->units / MOST_BLOCKS + 1;
    return NQ_OK;
}

void nq_prefix_locate(const nq_plan *plan, nq_start *start)
{
    const unit_index *index = plan->index;
    const nq_start *from = &index->marks[nq_last_at_most(index->marks, index->count, sizeof *from, start->unit)];
    nq_cursor cursor;
    nq_cursor_seek(&cursor, &plan->problem, from);
    uint64_t left = start->unit - from->unit;
    for (left -= nq_walk_skip(&cursor.walk, left); left; left -= nq_walk_skip(&cursor.walk, left)) {
        nq_cursor_next(&cursor);
        left--;
    }
    *start = start_at(&cursor, start->unit);
}
