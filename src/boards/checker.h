/* Checks boards that are meant to be different solutions of one N, and finds out whether they are all of them. */
#pragma once

#include "base/error.h"
#include "boards/diagram.h"

/* A board that has passed. Its rank is its place among all permutations, so ranks are in lexicographic order. */
typedef struct {
    uint64_t rank_high, rank_low;
    uint32_t number; /* among the boards, from 1 */
    uint32_t line;
} nq_checked_board;

/* Starts zeroed, but for the first four. */
typedef struct {
    const char *name; /* of the file */
    bool unique;      /* a board stands for its symmetry class */
    bool one_based;   /* in messages */
    int n;            /* negative if the first board is to give it */

    nq_checked_board *boards;
    size_t count, room;
    bool unsorted;
} nq_checker;

/* The `take` of a reading. A fault is NQ_ERR_CHECK. A repeat may come to light only with a later board. */
nq_status nq_checker_add(void *checker, const nq_diagram *board, nq_error *err);

/* Fails on the first board that repeats an earlier one. Call it after the last board, and also after any fault, as such
 * a repeat would come before that. */
nq_status nq_checker_find_repeat(nq_checker *checker, nq_error *err);

/* How a list without faults stands to all solutions, or to all classes. */
typedef struct {
    bool has_total; /* the OEIS has none beyond N=27, and no list is that long */
    nq_u128 total;
    bool has_missing; /* on large boards it would take too long to find one */
    uint8_t first_missing[NQ_MAX_N];
} nq_completeness;

nq_status nq_checker_completeness(const nq_checker *checker, nq_completeness *completeness, nq_error *err);

void nq_checker_free(nq_checker *checker);
