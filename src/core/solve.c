#include "core/solve.h"

#include <pthread.h>
#include <stdlib.h>

#include "core/team.h"

enum { MOST_THREADS = 4096 };

/* The work is a row of items, which the threads take in order: the units, or all their portions. */
typedef struct {
    nq_plan plan;
    const nq_setup *setup;
    int threads;
    nq_teams *teams;
    bool in_teams;     /* some threads share their tables */
    uint32_t portions; /* of each unit */
    uint64_t items;
    _Atomic uint64_t taken;
} workload;

typedef struct {
    workload *work;
    int number;
    pthread_t thread;
    nq_tally tally;
    nq_status status;
    nq_error error;
} solver;

/* The rest of a stretch, whose units share their tables; but near the end less, so that all threads end together.
 * The threads of a team take one unit at a time, which keeps them in one stretch. */
static uint64_t items_to_take(const workload *work, uint64_t first)
{
    if (work->portions > 1 || work->in_teams)
        return 1;
    uint64_t in_stretch = work->plan.stretch_begin[nq_plan_stretch(&work->plan, first) + 1] - first;
    return work->threads == 1 ? in_stretch : NQ_MIN(in_stretch, (work->items - first) / 2 / work->threads + 1);
}

/* False if nothing is left. */
static bool take_work(workload *work, nq_start *start, uint64_t *units)
{
    uint64_t first = atomic_load(&work->taken);
    do {
        if (first >= work->items)
            return false;
        *units = items_to_take(work, first);
    } while (!atomic_compare_exchange_weak(&work->taken, &first, first + *units));
    *start = nq_plan_locate(&work->plan, first / work->portions);
    start->portion = (nq_portion){(uint32_t)(first % work->portions), work->portions};
    return true;
}

static void *keep_counting(void *argument)
{
    solver *s = argument;
    nq_counter *counter;
    nq_start start;
    nq_setup setup = *s->work->setup;
    setup.shared = nq_teams_tables(s->work->teams, s->number);
    s->status = nq_counter_create(&counter, &s->work->plan.problem, &setup, &s->error);
    for (uint64_t units; s->status == NQ_OK && take_work(s->work, &start, &units);)
        s->status = nq_counter_run(counter, &start, units, &s->tally, &s->error);
    if (s->status != NQ_OK)
        atomic_store(&s->work->taken, s->work->items);
    nq_counter_free(counter);
    return NULL;
}

nq_status nq_solve(const nq_problem *problem, const nq_setup *setup, int threads, nq_u128 *total, nq_error *err)
{
    workload work = {.setup = setup};
    NQ_TRY(nq_plan_create(&work.plan, problem, setup->cancel, err));
    threads = NQ_MIN(NQ_MAX(threads, 1), MOST_THREADS);
    work.portions = nq_plan_portions(&work.plan, work.plan.units, threads);
    work.items = work.plan.units * work.portions;
    if (setup->meter)
        setup->meter->all = work.items;
    work.threads = (int)NQ_MIN((uint64_t)threads, NQ_MAX(work.items, 1));
    work.teams = nq_teams_create(problem, work.threads, UINT64_MAX);
    work.in_teams = work.teams && nq_teams_count(work.teams) < work.threads;
    solver *solvers = work.teams ? calloc(work.threads, sizeof *solvers) : NULL;
    nq_status status = solvers ? NQ_OK : nq_fail_memory(err);
    int started = 0;
    for (; solvers && started < work.threads; started++) {
        solver *s = &solvers[started];
        s->work = &work;
        s->number = started;
        if (started && pthread_create(&s->thread, NULL, keep_counting, s))
            break; /* the others do its work */
    }
    *total = 0;
    for (int i = 0; i < started; i++) {
        if (i)
            pthread_join(solvers[i].thread, NULL);
        else
            keep_counting(solvers);
        *total += solvers[i].tally.count;
        if (solvers[i].status != NQ_OK)
            status = nq_fail(err, solvers[i].status, "%s", solvers[i].error.message);
    }
    free(solvers);
    nq_teams_free(work.teams);
    nq_plan_free(&work.plan);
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
    const nq_method_spec *method = nq_problem_spec(like);
    for (size_t i = 0; i < NQ_LENGTH(method->self_tests) && method->self_tests[i].n; i++) {
        const nq_known_answer *known = &method->self_tests[i];
        nq_problem problem = {.board = nq_board_empty(known->n),
                              .method = like->method,
                              .numbering = like->numbering,
                              .depth = known->depth,
                              .symmetry = !known->no_symmetry,
                              .independent = like->independent};
        nq_u128 total;
        NQ_TRY(nq_solve(&problem, &(nq_setup){.kernel = kernel, .tuning = known->tuning}, 1, &total, err));
        if (total != known->total)
            return nq_fail(err, NQ_ERR_CHECK,
                           "kernel %s fails its known-answer test: method %s gives %s for N=%d, not %s", kernel->name,
                           method->name, nq_decimal(total).text, known->n, nq_decimal(known->total).text);
    }
    return NQ_OK;
}
