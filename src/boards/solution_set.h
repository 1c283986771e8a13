/* The solutions that have been read from a file so far, kept in order to find one that comes twice.
 *
 * Many solvers print each solution both as a list and as a grid. So a solution repeats only if it comes again in the
 * same notation. */
#pragma once

#include "boards/diagram.h"

typedef struct {
    union {
        uint64_t low; /* up to NQ_MAX_N: of its place among all permutations, in lexicographic order */
        int *columns; /* beyond that */
    };
    __extension__ uint64_t high : 56, notation : 8; /* beyond NQ_MAX_N, `high` is N */
    uint32_t number;                                /* among the solutions, from 1 */
    uint32_t line;
} nq_kept_solution;

/* Starts zeroed, and needs its n before the first is added. */
typedef struct {
    int n;
    nq_kept_solution *items;
    size_t count, room;
    bool unsorted;
} nq_solution_set;

/* False when out of memory. */
bool nq_solution_set_add(nq_solution_set *set, const int *columns, nq_notation notation, uint32_t line);

/* Sorts the set, and gives the first solution that repeats an earlier one, or NULL. That one is the item before it. */
const nq_kept_solution *nq_solution_set_find_repeat(nq_solution_set *set);

/* For a set in which no repeat was found: leaves each solution once, and gives how many went. */
size_t nq_solution_set_merge_notations(nq_solution_set *set);

/* Whether the item with that index is this solution. N is at most NQ_MAX_N. */
bool nq_solution_set_has_at(const nq_solution_set *set, size_t index, const int *columns);

void nq_solution_set_free(nq_solution_set *set);

/* Turns a solution into the least of its eight images. `scratch` has room for 2 * n numbers. */
void nq_make_least(int *columns, int n, int *scratch);
