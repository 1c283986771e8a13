/* What is to be counted, with every choice that shapes its units. Equal problems have equal units. */
#pragma once

#include "core/board.h"

/* Beside the public methods: the solutions that a turn leaves unchanged (core/rotations). */
#define NQ_METHOD_ROTATIONS ((nq_method)(NQ_METHOD_SPLIT + 1))

enum { NQ_DEPTH_AUTO = -1 };

/* Holds no pointer, so it can be sent to another rank. */
typedef struct {
    nq_board board;
    nq_method method;
    int depth;       /* rows in a prefix; 0 for other methods */
    bool symmetry;   /* a solution that is found stands for its images too */
    bool restricted; /* some cell is not allowed */
    bool least_only; /* count only the least solution of each class, by looking at every one */
} nq_problem;

/* What a user may leave open. */
typedef struct {
    nq_method method;
    int depth;
    bool no_symmetry;
    bool listed; /* the solutions themselves are wanted */
    bool unique;
} nq_choices;

/* The settled board of a query's n, board and prefix. */
nq_status nq_board_from_query(const nq_query *query, nq_board *board, nq_error *err);

/* Fills in the defaults, which depend on the board and the choices alone. */
nq_status nq_problem_define(nq_problem *problem, const nq_board *board, nq_choices choices, nq_error *err);

const char *nq_method_name(nq_method method);
/* Knows the public methods and "auto", in any letter case. */
bool nq_method_parse(const char *name, nq_method *method);
