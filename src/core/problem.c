#include "core/problem.h"

#include <string.h>
#include <strings.h>

/* The least N at which split is the faster method. Stored runs name their method, so this may move. */
enum { SPLIT_FROM_N = 16 };

static const char *const method_names[] = {"auto", "prefix", "split", "turns"};

const char *nq_method_name(nq_method method)
{
    return method_names[method];
}

bool nq_method_parse(const char *name, nq_method *method)
{
    for (nq_method m = NQ_METHOD_AUTO; m <= NQ_METHOD_SPLIT; m++)
        if (!strcasecmp(name, method_names[m])) {
            *method = m;
            return true;
        }
    return false;
}

static nq_status apply_cells(nq_board *board, const char *cells, nq_error *err)
{
    int n = board->n;
    if (strlen(cells) != (size_t)n * n)
        return nq_fail(err, NQ_ERR_INPUT, "the board has %zu cells, but N=%d needs %d", strlen(cells), n, n * n);
    for (int i = 0; i < n * n; i++) {
        if (cells[i] == 'Q' || cells[i] == 'q')
            nq_board_place(board, i / n, i % n);
        else if (cells[i] == 'x' || cells[i] == 'X')
            board->allowed[i / n] &= ~(1U << i % n);
        else if (cells[i] != '.')
            return nq_fail(err, NQ_ERR_INPUT, "the cell in row %d, column %d is none of 'Q', '.' and 'x'", i / n,
                           i % n);
    }
    return NQ_OK;
}

static bool is_restricted(const nq_board *board)
{
    nq_board empty = nq_board_empty(board->n);
    return memcmp(board->allowed, empty.allowed, sizeof empty.allowed) != 0;
}

nq_status nq_board_from_query(const nq_query *query, nq_board *board, nq_error *err)
{
    int n = query->n;
    if (n < 0 || n > NQ_MAX_N)
        return nq_fail(err, NQ_ERR_INPUT, "N must be in 0..%d, not %d", NQ_MAX_N, n);
    if (query->prefix_length < 0 || query->prefix_length > n)
        return nq_fail(err, NQ_ERR_INPUT, "a prefix of %d queens does not fit N=%d", query->prefix_length, n);
    if (query->prefix_length && !query->prefix)
        return nq_fail(err, NQ_ERR_INPUT, "the prefix has a length but no columns");
    if (query->unique && (query->board || query->prefix_length))
        return nq_fail(err, NQ_ERR_INPUT,
                       "unique solutions cannot be restricted to a prefix or a board: "
                       "the images of a solution that fits need not fit");
    *board = nq_board_empty(n);
    if (query->board)
        NQ_TRY(apply_cells(board, query->board, err));
    for (int row = 0; row < query->prefix_length; row++) {
        if (query->prefix[row] < 0 || query->prefix[row] >= n)
            return nq_fail(err, NQ_ERR_INPUT, "prefix column %d is outside 0..%d", query->prefix[row], n - 1);
        nq_board_place(board, row, query->prefix[row]);
    }
    if (is_restricted(board))
        nq_board_settle(board);
    return NQ_OK;
}

/* Deep enough for thousands of ranks to share, and shallow enough to number the units at once. */
static int default_depth(const nq_board *board, bool symmetry)
{
    if (symmetry) /* the edge queens alone already make about n^4 / 16 classes */
        return board->n < 20 ? 2 : board->n < 24 ? 3 : 4;
    int free_rows = board->n - nq_popcount(board->placed), depth = 0;
    for (int wanted = NQ_MIN(NQ_MAX((free_rows - 6) / 2, 2), 6); wanted && depth < board->n; depth++)
        wanted -= !(board->placed >> depth & 1);
    return depth;
}

nq_status nq_problem_define(nq_problem *problem, const nq_board *board, nq_choices choices, nq_error *err)
{
    bool restricted = is_restricted(board);
    const char *by_rows = choices.listed                   ? "list solutions"
                          : restricted                     ? "keep to a prefix or a board"
                          : choices.no_symmetry            ? "do without symmetry"
                          : choices.depth != NQ_DEPTH_AUTO ? "take a depth"
                                                           : NULL;
    if (choices.method == NQ_METHOD_SPLIT && by_rows)
        return nq_fail(err, NQ_ERR_INPUT, "method split cannot %s; method prefix can", by_rows);
    if (choices.method == NQ_METHOD_AUTO)
        choices.method = by_rows || board->n < SPLIT_FROM_N ? NQ_METHOD_PREFIX : NQ_METHOD_SPLIT;
    *problem = (nq_problem){.board = *board,
                            .method = choices.method,
                            .symmetry = !choices.listed && !restricted && !choices.no_symmetry,
                            .restricted = restricted,
                            .least_only = choices.listed && choices.unique};
    if (choices.method == NQ_METHOD_PREFIX) {
        int depth = choices.depth == NQ_DEPTH_AUTO ? default_depth(board, problem->symmetry) : choices.depth;
        problem->depth = NQ_MIN(depth, board->n);
    }
    return NQ_OK;
}
