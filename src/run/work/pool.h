/* A rank's compute threads. The rank's main thread gives them chunks and takes their records. */
#pragma once

#include "core/counter.h"
#include "run/shards/writer.h"
#include "run/work/record.h"

typedef struct {
    nq_start start;
    uint64_t units;
    uint32_t thread;
} nq_chunk;

typedef struct {
    nq_problem problem;
    nq_setup setup;
    int threads;
    nq_shard *shard;                        /* or NULL */
    void (*pin)(void *context, int thread); /* each thread calls it before it touches its tables */
    void *context;
} nq_pool_config;

typedef struct nq_pool nq_pool;

nq_status nq_pool_start(nq_pool **pool, const nq_pool_config *config, nq_error *err);

/* A thread may have NQ_CHUNKS_OUT unfinished chunks. */
void nq_pool_submit(nq_pool *pool, const nq_chunk *chunk);

/* Returns after that long, or as soon as there is a record or a failure. */
void nq_pool_wait(nq_pool *pool, double most_s);

/* Whether some thread has no chunk. */
bool nq_pool_is_hungry(nq_pool *pool);

/* Takes the records so far, with their solutions synced; they last until the next call. It fails once, after a thread
 * has failed, and even then the records are good. */
nq_status nq_pool_take(nq_pool *pool, const nq_record **records, size_t *count, nq_error *err);

/* Ends the threads within moments. Units that they had finished are left as records. */
void nq_pool_stop(nq_pool *pool);
void nq_pool_free(nq_pool *pool);
