#include "core/solve.h"

#include <pthread.h>

#include "core/plan.h"
#include "core/pool.h"
#include "core/team.h"

static const double WATCH_EVERY_S = 0.1;

/* The work is a row of items, which the threads take in order: the units, or all their portions. */
typedef struct {
    nq_plan plan;
    int threads;
    bool in_teams;     /* some threads share their tables */
    uint32_t portions; /* of each unit */
    uint64_t items;
    _Atomic uint64_t taken, done;

    pthread_mutex_t mutex; /* guards the total */
    nq_u128 total;
} workload;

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

static nq_status keep_counting(void *context, int thread, nq_counter *counter, nq_error *err)
{
    (void)thread;
    workload *work = context;
    nq_tally tally = {0};
    nq_start start;
    for (uint64_t units; take_work(work, &start, &units);)
        NQ_TRY(nq_counter_run(counter, &start, units, &tally, err));
    pthread_mutex_lock(&work->mutex);
    work->total += tally.count;
    pthread_mutex_unlock(&work->mutex);
    return NQ_OK;
}

/* Calls the watcher until the threads have ended. False if it cancels the count. */
static bool follow(nq_pool *pool, const workload *work, nq_watch *watch)
{
    while (!nq_pool_wait(pool, WATCH_EVERY_S)) {
        double done = (double)work->done / ((double)work->items + 1);
        watch->done = NQ_MAX(watch->done, done);
        if (!watch->watcher(watch->done, watch->context)) {
            nq_pool_cancel(pool);
            return false;
        }
    }
    return true;
}

static nq_status count_items(workload *work, const nq_setup *setup, nq_watch *watch, nq_error *err)
{
    nq_pool_config config = {.problem = &work->plan.problem,
                             .setup = *setup,
                             .threads = work->threads,
                             .uses_caller = !watch,
                             .has_teams = true,
                             .shared_bytes = UINT64_MAX,
                             .context = work,
                             .work = keep_counting};
    config.setup.units_done = &work->done;
    nq_pool *pool;
    NQ_TRY(nq_pool_start(&pool, &config, err));
    bool cancelled = watch && !follow(pool, work, watch);
    NQ_TRY(nq_pool_finish(pool, err));
    return cancelled ? NQ_STOPPED : NQ_OK;
}

nq_status nq_solve_watched(const nq_problem *problem, const nq_setup *setup, int threads, nq_watch *watch,
                           nq_u128 *total, nq_error *err)
{
    workload work = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    NQ_TRY(nq_plan_create(&work.plan, problem, NULL, err));
    threads = NQ_MIN(NQ_MAX(threads, 1), NQ_MOST_POOL_THREADS);
    work.portions = nq_plan_portions(&work.plan, work.plan.units, threads);
    work.items = work.plan.units * work.portions;
    work.threads = (int)NQ_MIN((uint64_t)threads, NQ_MAX(work.items, 1));
    work.in_teams = work.threads > 1 && nq_team_of(nq_needs_of(problem), work.threads, 1) == 0;
    nq_status status = count_items(&work, setup, watch, err);
    *total = work.total;
    pthread_mutex_destroy(&work.mutex);
    nq_plan_free(&work.plan);
    return status;
}

nq_status nq_solve(const nq_problem *problem, const nq_setup *setup, int threads, nq_u128 *total, nq_error *err)
{
    return nq_solve_watched(problem, setup, threads, NULL, total, err);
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
