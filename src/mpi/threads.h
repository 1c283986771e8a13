/* A rank's compute threads during a round. The rank's main thread queues chunks for them and takes their records.
 * They run on the pool of core/pool.h. Only nq_threads_free makes the caller wait. */
#pragma once

#include "core/counter.h"
#include "os/topology.h"
#include "schedule/record.h"
#include "store/shards/writer.h"

/* A chunk gives one or more records, in order. A long one gives one every few seconds, so that little can be lost. */
typedef struct {
    nq_start start;
    uint64_t units;
    uint32_t thread;
} nq_chunk;

typedef struct {
    nq_problem problem;
    nq_setup setup;
    int count;
    uint64_t shared_bytes; /* that their teams may keep tables in (core/team.h) */
    nq_pinning pinning;
    nq_shard *shard; /* or NULL */
} nq_threads_config;

typedef struct nq_threads nq_threads;

/* They wake the main thread (os/helper.h) for each record, and when one of them ends. On failure *threads is NULL. */
nq_status nq_threads_start(nq_threads **threads, const nq_threads_config *config, nq_error *err);

/* A thread may have NQ_CHUNKS_OUT unfinished chunks. */
void nq_threads_submit(nq_threads *threads, const nq_chunk *chunk);

/* Whether every thread has a chunk. */
bool nq_threads_are_busy(nq_threads *threads);

/* Takes the records so far, which last until the next call. Their solutions are written, but not yet synced.
 * It fails if a thread has failed, and even then the records are good. */
nq_status nq_threads_take(nq_threads *threads, const nq_record **records, size_t *count, nq_error *err);

/* Has the threads end within moments. Units that they had finished are left as records. */
void nq_threads_stop(nq_threads *threads);

/* Whether every thread has made its last record. */
bool nq_threads_have_stopped(nq_threads *threads);

void nq_threads_free(nq_threads *threads);
