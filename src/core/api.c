/* The public functions of nqueens.h. */
#include <string.h>

#include "core/kernels/dispatch.h"
#include "core/listing.h"
#include "core/rotations/rotations.h"
#include "core/solve.h"

static nq_status check_threads(const nq_query *query, nq_error *err)
{
    return query->threads < 0 ? nq_fail(err, NQ_ERR_INPUT, "%d is not a number of threads", query->threads) : NQ_OK;
}

/* Counts the solutions and, for a unique count, those that a rotation leaves unchanged. */
static nq_status count(const nq_query *query, const nq_problem *problem, const nq_setup *setup, nq_u128 *total,
                       nq_error *err)
{
    nq_watch state = {query->watcher, query->watcher_context, 0}, *watch = query->watcher ? &state : NULL;
    if (watch && !watch->watcher(0, watch->context))
        return NQ_STOPPED;
    NQ_TRY(nq_solve_watched(problem, setup, query->threads, watch, total, err));
    if (query->unique) {
        nq_problem rotated = nq_rotations_problem(query->n);
        nq_u128 rotations;
        NQ_TRY(nq_solve_watched(&rotated, setup, query->threads, watch, &rotations, err));
        NQ_TRY(nq_count_classes(query->n, *total, nq_rotations_in(rotations), total, err));
    }
    if (watch)
        watch->watcher(1, watch->context);
    return NQ_OK;
}

nq_status nq_count(const nq_query *query, nq_total *total, nq_error *err)
{
    if (!query || !total)
        return nq_fail(err, NQ_ERR_INPUT, "nq_count needs a query and a place for the total");
    if (!nq_method_choice((int)query->method))
        return nq_fail(err, NQ_ERR_INPUT, "%d is not a method", (int)query->method);
    NQ_TRY(check_threads(query, err));
    nq_board board;
    nq_problem problem;
    nq_setup setup = {0};
    NQ_TRY(nq_board_from_query(query, &board, err));
    nq_choices choices = {.method = query->method, .depth = NQ_DEPTH_AUTO, .no_symmetry = query->no_symmetry};
    NQ_TRY(nq_problem_define(&problem, &board, choices, err));
    NQ_TRY(nq_kernel_choose(query->kernel, &setup.kernel, err));
    nq_u128 sum;
    nq_status status = count(query, &problem, &setup, &sum, err);
    if (status != NQ_OK)
        return status == NQ_STOPPED ? nq_fail(err, status, "the count was cancelled by its watcher") : status;
    *total = (nq_total){(uint64_t)(sum >> 64), (uint64_t)sum};
    return NQ_OK;
}

nq_status nq_listing_open(const nq_query *query, nq_listing **listing, nq_error *err)
{
    if (!query || !listing)
        return nq_fail(err, NQ_ERR_INPUT, "nq_listing_open needs a query and a place for the listing");
    if (query->method != NQ_METHOD_AUTO && query->method != NQ_METHOD_PREFIX)
        return nq_fail(err, NQ_ERR_INPUT, "only method prefix can list solutions");
    NQ_TRY(check_threads(query, err));
    nq_listing_config config = {.unique = query->unique, .threads = query->threads};
    NQ_TRY(nq_board_from_query(query, &config.board, err));
    NQ_TRY(nq_kernel_choose(query->kernel, &config.kernel, err));
    return nq_listing_start(listing, &config, err);
}

static nq_status visit_all(nq_listing *listing, int n, nq_visitor visit, void *context, nq_error *err)
{
    for (nq_batch batch = {0}; !batch.is_last;) {
        NQ_TRY(nq_listing_next(listing, &batch, err));
        for (size_t i = 0; i < batch.count; i++)
            if (!visit(batch.columns + i * n, n, context))
                return NQ_OK;
    }
    return NQ_OK;
}

nq_status nq_list(const nq_query *query, nq_visitor visit, void *context, nq_error *err)
{
    if (!query || !visit)
        return nq_fail(err, NQ_ERR_INPUT, "nq_list needs a query and a visitor");
    nq_listing *listing;
    NQ_TRY(nq_listing_open(query, &listing, err));
    nq_status status = visit_all(listing, query->n, visit, context, err);
    nq_listing_close(listing);
    return status;
}

char *nq_total_format(nq_total total, char text[NQ_TOTAL_CHARS])
{
    return memcpy(text, nq_decimal((nq_u128)total.high << 64 | total.low).text, NQ_TOTAL_CHARS);
}

const char *nq_version(void)
{
    return NQ_VERSION;
}
