/* What is to be counted, with every choice that shapes its units. Equal problems have equal units. */
#pragma once

#include "core/board.h"

enum { NQ_DEPTH_AUTO = -1 };

/* Holds no pointer, so it can be sent to another rank. */
typedef struct {
    nq_board board;
    nq_method method;
    int numbering;    /* which version of the method's numbering of units, from 1 */
    int depth;        /* rows in a prefix; 0 for a method that takes none */
    bool symmetry;    /* a solution that is found stands for its images too */
    bool restricted;  /* some cell is not allowed */
    bool least_only;  /* count only the least solution of each class, by looking at every one */
    bool independent; /* the same units, but counted by code that shares nothing with the method's own */
} nq_problem;

/* What a user may leave open. */
typedef struct {
    nq_method method;
    int depth;
    bool no_symmetry;
    bool listed; /* the solutions themselves are wanted */
    bool unique;
} nq_choices;

/* The settled board of a query's n, board, prefix and dark rows. */
nq_status nq_board_from_query(const nq_query *query, nq_board *board, nq_error *err);

/* Whether some cell is not allowed. */
bool nq_board_is_restricted(const nq_board *board);
