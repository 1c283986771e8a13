/* Checks boards that are meant to be different solutions of one N. */
#pragma once

#include "base/error.h"
#include "boards/solution_set.h"

/* Starts zeroed, but for the first three. */
typedef struct {
    const char *name; /* of the file */
    bool one_based;   /* in messages */
    /* Which solutions are meant. With `unique`, a board stands for its symmetry class. If n is negative, the first
     * board gives it. */
    nq_query query;

    nq_solution_set solutions;
    int *columns, *scratch; /* for one board */
} nq_checker;

/* The `take` of a reading. A fault is NQ_ERR_CHECK. A repeat may come to light only with a later board. */
nq_status nq_checker_add(void *checker, const nq_diagram *board, nq_error *err);

/* Fails on the first board that repeats an earlier one. Call it after the last board, and also after any fault, as such
 * a repeat would come before that. */
nq_status nq_checker_find_repeat(nq_checker *checker, nq_error *err);

void nq_checker_free(nq_checker *checker);

/* Whether a query leaves out some solutions: by its board, its prefix or its dark rows. */
static inline bool nq_query_restricts(const nq_query *query)
{
    return query->board || query->prefix_length || query->dark_row_count;
}
