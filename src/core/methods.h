/* The table of methods, and the choice among them. */
#pragma once

#include "core/method.h"

/* Beside the public methods, and not one that a user can choose: see rotations/rotations.h. */
#define NQ_METHOD_ROTATIONS ((nq_method)(NQ_METHOD_SPLIT + 1))

/* The row of any method but NQ_METHOD_AUTO. */
const nq_method_spec *nq_method_spec_of(nq_method method);

/* The row that counts a problem. */
const nq_method_spec *nq_problem_spec(const nq_problem *problem);

const char *nq_method_name(nq_method method);

/* The name of the nq_method with that value, from "auto" on; NULL beyond the last that a user can choose. An nq_names.
 */
const char *nq_method_choice(int index);

/* Fills in the defaults, which depend on the board and the choices alone. */
nq_status nq_problem_define(nq_problem *problem, const nq_board *board, nq_choices choices, nq_error *err);

/* The same, but what the choices leave open is taken from an earlier problem wherever that fits. */
nq_status nq_problem_inherit(nq_problem *problem, const nq_board *board, nq_choices choices, const nq_problem *earlier,
                             nq_error *err);

/* The problem of the solutions that a rotation leaves unchanged. It costs under a hundredth of the whole count. */
nq_problem nq_rotations_problem(int n);
