#include "core/solve.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    const nq_plan *plan;
    const nq_setup *setup;
    atomic_size_t *taken; /* stretches, by all threads */
    pthread_t thread;
    nq_tally tally;
    nq_status status;
    nq_error error;
} solver;

static void *take_stretches(void *argument)
{
    solver *s = argument;
    const uint64_t *begin = s->plan->stretch_begin;
    nq_counter *counter;
    s->status = nq_counter_create(&counter, &s->plan->problem, s->setup, &s->error);
    for (size_t i; s->status == NQ_OK && (i = atomic_fetch_add(s->taken, 1)) < s->plan->stretches;)
        if (begin[i] < begin[i + 1]) {
            nq_start start = nq_plan_locate(s->plan, begin[i]);
            s->status = nq_counter_run(counter, &start, begin[i + 1] - begin[i], &s->tally, &s->error);
        }
    if (s->status != NQ_OK)
        atomic_store(s->taken, s->plan->stretches);
    nq_counter_free(counter);
    return NULL;
}

nq_status nq_solve(const nq_problem *problem, const nq_setup *setup, int threads, nq_u128 *total, nq_error *err)
{
    nq_plan plan;
    NQ_TRY(nq_plan_create(&plan, problem, NULL, err));
    threads = (int)NQ_MIN((size_t)NQ_MAX(threads, 1), plan.stretches);
    solver *solvers = calloc(threads, sizeof *solvers);
    nq_status status = solvers ? NQ_OK : nq_fail_memory(err);
    atomic_size_t taken = 0;
    int started = 0;
    for (; solvers && started < threads; started++) {
        solver *s = &solvers[started];
        *s = (solver){.plan = &plan, .setup = setup, .taken = &taken};
        if (started && pthread_create(&s->thread, NULL, take_stretches, s))
            break; /* the others do its work */
    }
    *total = 0;
    for (int i = 0; i < started; i++) {
        if (i)
            pthread_join(solvers[i].thread, NULL);
        else
            take_stretches(solvers);
        *total += solvers[i].tally.count;
        if (solvers[i].status != NQ_OK)
            status = nq_fail(err, solvers[i].status, "%s", solvers[i].error.message);
    }
    free(solvers);
    nq_plan_free(&plan);
    return status;
}

nq_status nq_solve_listing(const nq_board *board, bool unique, const nq_setup *setup, nq_error *err)
{
    nq_problem problem; /* depth 0: the whole board is one unit, and nothing needs numbering */
    NQ_TRY(nq_problem_define(&problem, board, (nq_choices){.listed = true, .unique = unique}, err));
    if (nq_board_has_empty_row(board))
        return NQ_OK;
    nq_counter *counter;
    NQ_TRY(nq_counter_create(&counter, &problem, setup, err));
    nq_status status = nq_counter_run(counter, &(nq_start){0}, 1, &(nq_tally){0}, err);
    nq_counter_free(counter);
    return status == NQ_STOPPED ? NQ_OK : status;
}

nq_status nq_self_test(const nq_problem *like, const nq_kernel *kernel, nq_error *err)
{
    const nq_method_spec *method = nq_method_spec_of(like->method);
    for (size_t i = 0; i < NQ_LENGTH(method->self_tests) && method->self_tests[i].n; i++) {
        const nq_known_answer *known = &method->self_tests[i];
        nq_problem problem = {.board = nq_board_empty(known->n),
                              .method = like->method,
                              .numbering = like->numbering,
                              .depth = known->depth,
                              .symmetry = true};
        nq_u128 total;
        NQ_TRY(nq_solve(&problem, &(nq_setup){.kernel = kernel, .tuning = known->tuning}, 1, &total, err));
        if (total != known->total)
            return nq_fail(err, NQ_ERR_CHECK,
                           "kernel %s fails its known-answer test: method %s gives %s for N=%d, not %s", kernel->name,
                           method->name, nq_decimal(total).text, known->n, nq_decimal(known->total).text);
    }
    return NQ_OK;
}
