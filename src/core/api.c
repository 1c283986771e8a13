/* The public functions of nqueens.h. */
#include <string.h>

#include "core/kernels/dispatch.h"
#include "core/rotations/rotations.h"
#include "core/solve.h"
#include "core/watch.h"

/* A query that has passed its checks. */
typedef struct {
    const nq_query *query;
    nq_problem problem;
    const nq_kernel *kernel;
    nq_u128 count;
    nq_error *err;
} counting;

/* An nq_watched_work. The rotations take far less time than the solutions, so the meter leaves them out. */
static nq_status count(void *argument, const atomic_bool *cancel, nq_meter *meter)
{
    counting *c = argument;
    nq_setup setup = {.kernel = c->kernel, .cancel = cancel, .meter = meter};
    NQ_TRY(nq_solve(&c->problem, &setup, c->query->threads, &c->count, c->err));
    if (!c->query->unique)
        return NQ_OK;
    nq_problem problem = nq_rotations_problem(c->query->n);
    nq_u128 rotations;
    setup.meter = NULL;
    NQ_TRY(nq_solve(&problem, &setup, c->query->threads, &rotations, c->err));
    return nq_count_classes(c->query->n, c->count, nq_rotations_in(rotations), &c->count, c->err);
}

nq_status nq_count(const nq_query *query, nq_total *total, nq_error *err)
{
    if (!query || !total)
        return nq_fail(err, NQ_ERR_INPUT, "nq_count needs a query and a place for the total");
    if (!nq_method_choice((int)query->method))
        return nq_fail(err, NQ_ERR_INPUT, "%d is not a method", (int)query->method);
    if (query->threads < 0)
        return nq_fail(err, NQ_ERR_INPUT, "%d is not a number of threads", query->threads);
    nq_board board;
    counting c = {.query = query, .err = err};
    NQ_TRY(nq_board_from_query(query, &board, err));
    nq_choices choices = {.method = query->method, .depth = NQ_DEPTH_AUTO, .no_symmetry = query->no_symmetry};
    NQ_TRY(nq_problem_define(&c.problem, &board, choices, err));
    NQ_TRY(nq_kernel_choose(query->kernel, &c.kernel, err));
    NQ_TRY(query->watcher ? nq_watch(count, &c, query->watcher, query->watcher_context, err) : count(&c, NULL, NULL));
    *total = (nq_total){(uint64_t)(c.count >> 64), (uint64_t)c.count};
    return NQ_OK;
}

nq_status nq_list(const nq_query *query, nq_visitor visit, void *context, nq_error *err)
{
    if (!query || !visit)
        return nq_fail(err, NQ_ERR_INPUT, "nq_list needs a query and a visitor");
    if (query->method != NQ_METHOD_AUTO && query->method != NQ_METHOD_PREFIX)
        return nq_fail(err, NQ_ERR_INPUT, "only method prefix can list solutions");
    nq_board board;
    nq_setup setup = {.visit = visit, .context = context};
    NQ_TRY(nq_board_from_query(query, &board, err));
    NQ_TRY(nq_kernel_choose(query->kernel, &setup.kernel, err));
    return nq_solve_listing(&board, query->unique, &setup, err);
}

char *nq_total_format(nq_total total, char text[NQ_TOTAL_CHARS])
{
    return memcpy(text, nq_decimal((nq_u128)total.high << 64 | total.low).text, NQ_TOTAL_CHARS);
}

const char *nq_version(void)
{
    return NQ_VERSION;
}
