/* The compute threads of one process. The library, a rank of a job and an estimate all count on this pool.
 *
 * The pool gives each thread a counter, which shares the tables of the thread's team (team.h). Which units a thread
 * then counts is up to the caller's `work`. */
#pragma once

#include "core/counter.h"

/* What a caller of the library gets, if it asks for more. */
enum { NQ_MOST_POOL_THREADS = 4096 };

typedef struct {
    const nq_problem *problem; /* must outlive the pool */
    nq_setup setup;            /* for each counter. The pool sets `cancel` and `shared` */
    int threads;
    bool uses_caller;      /* thread 0 is the caller's own, so nq_pool_start returns only when that has done its work */
    bool has_teams;        /* if not, each thread has tables of its own */
    uint64_t shared_bytes; /* that the teams may keep their tables in */

    void *context;
    /* Optional: runs on each thread before it touches any table, and may change its setup. */
    nq_status (*prepare)(void *context, int thread, nq_setup *setup, nq_error *err);
    /* All that a thread does. A failure cancels the other threads. */
    nq_status (*work)(void *context, int thread, nq_counter *counter, nq_error *err);
    /* Optional: is called whenever a thread has ended its work. */
    void (*notify)(void);
} nq_pool_config;

typedef struct nq_pool nq_pool;

/* Starts as many of the threads as the system allows, and fails if that is none. */
nq_status nq_pool_start(nq_pool **pool, const nq_pool_config *config, nq_error *err);
int nq_pool_threads(const nq_pool *pool);

/* Makes every counter give up with NQ_STOPPED within moments. */
void nq_pool_cancel(nq_pool *pool);

/* Waits at most so long, and returns whether all threads have ended their work. */
bool nq_pool_wait(nq_pool *pool, double most_s);

/* The first failure of a thread so far, or NQ_OK. NQ_STOPPED is no failure. */
nq_status nq_pool_status(nq_pool *pool, nq_error *err);

/* Waits for the threads, frees the pool and gives its status. It takes NULL too. */
nq_status nq_pool_finish(nq_pool *pool, nq_error *err);
