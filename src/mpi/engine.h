/* A rank's own part in a job, the same on master and workers: kernel, shard and compute threads. */
#pragma once

#include "mpi/messages.h"

/* Starts zeroed. */
typedef struct {
    nq_pool_config config;
    nq_pool *pool; /* NULL until started */
    nq_seats seats;
    double began_cpu_s;
} nq_engine;

void nq_host_name(char name[NQ_HOST_CHARS]);

/* Chooses the kernel, puts it through a known-answer test and opens the shard. */
nq_ready nq_engine_prepare(nq_engine *engine, const nq_orders *orders);
nq_status nq_engine_start(nq_engine *engine, nq_seats seats, nq_error *err);

/* Sleeps for at most that long, and less if the engine has something to record. */
void nq_engine_wait(nq_engine *engine, double most_s);

/* Ends the threads. Their last records are still to be taken. */
void nq_engine_stop(nq_engine *engine);

/* Hands each record to `pass_on`, then fails if a thread has. */
nq_status nq_engine_drain(nq_engine *engine, void (*pass_on)(const nq_record *, void *), void *context, nq_error *err);

nq_done nq_engine_free(nq_engine *engine);
