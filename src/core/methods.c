#include "core/methods.h"

extern const nq_method_spec nq_prefix_method, nq_split_method, nq_rotations_method;

static const nq_method_spec *const table[] = {
    [NQ_METHOD_PREFIX] = &nq_prefix_method,
    [NQ_METHOD_SPLIT] = &nq_split_method,
    [NQ_METHOD_ROTATIONS] = &nq_rotations_method,
};

const nq_method_spec *nq_method_spec_of(nq_method method)
{
    return table[method];
}

static const nq_method_spec *spec_for(nq_method method, bool symmetry)
{
    return !symmetry && table[method]->without_symmetry ? table[method]->without_symmetry : table[method];
}

const nq_method_spec *nq_problem_spec(const nq_problem *problem)
{
    if (problem->independent && table[problem->method]->independent)
        return table[problem->method]->independent;
    const nq_method_spec *spec = spec_for(problem->method, problem->symmetry);
    while (spec->earlier && spec->numbering > problem->numbering)
        spec = spec->earlier;
    return spec;
}

const char *nq_method_name(nq_method method)
{
    return method == NQ_METHOD_AUTO ? "auto" : table[method]->name;
}

const char *nq_method_choice(int index)
{
    return (unsigned)index < NQ_METHOD_ROTATIONS ? nq_method_name((nq_method)index) : NULL;
}

/* The last row that has the abilities and wins on this board. The first row can do everything. */
static nq_method fastest_method(const nq_board *board, unsigned needs, bool symmetry)
{
    nq_method fastest = NQ_METHOD_AUTO + 1;
    if (needs & NQ_CAN_SKIP_SYMMETRY) /* --no-symmetry alone is documented to give the first row's units */
        return fastest;
    for (nq_method method = fastest + 1; nq_method_choice((int)method); method++) {
        const nq_method_spec *spec = spec_for(method, symmetry);
        if (!(needs & ~spec->abilities) && spec->wins(board))
            fastest = method;
    }
    return fastest;
}

nq_status nq_problem_define(nq_problem *problem, const nq_board *board, nq_choices choices, nq_error *err)
{
    static const char *const abilities[] = {"list solutions", "keep to a prefix or a board", "do without symmetry",
                                            "take a depth"}; /* in the order of their bits */
    bool restricted = nq_board_is_restricted(board), symmetry = !choices.listed && !restricted && !choices.no_symmetry;
    unsigned needs = (choices.listed ? NQ_CAN_LIST : 0) | (restricted ? NQ_CAN_RESTRICT : 0) |
                     (choices.no_symmetry ? NQ_CAN_SKIP_SYMMETRY : 0) |
                     (choices.depth != NQ_DEPTH_AUTO ? NQ_CAN_TAKE_DEPTH : 0);
    nq_method method = choices.method ? choices.method : fastest_method(board, needs, symmetry);
    const nq_method_spec *spec = spec_for(method, symmetry);
    if (needs & ~spec->abilities)
        return nq_fail(err, NQ_ERR_INPUT, "method %s cannot %s; method %s can", spec->name,
                       abilities[nq_lowest(needs & ~spec->abilities)],
                       nq_method_name(fastest_method(board, needs, symmetry)));
    *problem = (nq_problem){.board = *board,
                            .method = method,
                            .numbering = spec->numbering,
                            .symmetry = symmetry,
                            .restricted = restricted,
                            .least_only = choices.listed && choices.unique};
    if (spec->abilities & NQ_CAN_TAKE_DEPTH) {
        int depth = choices.depth == NQ_DEPTH_AUTO ? spec->default_depth(problem) : choices.depth;
        problem->depth = NQ_MIN(depth, board->n);
    }
    return NQ_OK;
}

nq_status nq_problem_inherit(nq_problem *problem, const nq_board *board, nq_choices choices, const nq_problem *earlier,
                             nq_error *err)
{
    nq_choices inherited = choices;
    inherited.method = earlier->method;
    if (choices.depth == NQ_DEPTH_AUTO && table[earlier->method]->abilities & NQ_CAN_TAKE_DEPTH)
        inherited.depth = earlier->depth;
    if (earlier->board.n != board->n || (choices.method && choices.method != earlier->method) ||
        nq_problem_define(problem, board, inherited, NULL) != NQ_OK)
        return nq_problem_define(problem, board, choices, err);
    problem->numbering = earlier->numbering;
    return NQ_OK;
}

nq_problem nq_rotations_problem(int n)
{
    return (nq_problem){
        .board = nq_board_empty(n), .method = NQ_METHOD_ROTATIONS, .numbering = nq_rotations_method.numbering};
}
