/* A rank's compute threads. The rank's main thread gives them chunks and takes their records.
 * Only nq_threads_free makes it wait. */
#pragma once

#include "core/counter.h"
#include "os/helper.h"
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
    int threads;
    uint64_t shared_bytes;   /* that their teams may keep tables in (core/team.h) */
    nq_shard *shard;         /* or NULL */
    void (*pin)(int thread); /* each thread calls it before it touches its tables */
    nq_bell *bell;           /* rung for each record, and when a thread ends */
} nq_threads_config;

typedef struct nq_threads nq_threads;

nq_status nq_threads_start(nq_threads **crew, const nq_threads_config *config, nq_error *err);

/* A thread may have NQ_CHUNKS_OUT unfinished chunks. */
void nq_threads_submit(nq_threads *crew, const nq_chunk *chunk);

/* Whether some thread has no chunk. */
bool nq_threads_is_hungry(nq_threads *crew);

/* Takes the records so far, which last until the next call. Their solutions are written, but not yet synced.
 * It fails once, after a thread has failed, and even then the records are good. */
nq_status nq_threads_take(nq_threads *crew, const nq_record **records, size_t *count, nq_error *err);

/* Has the threads end within moments. Units that they had finished are left as records. */
void nq_threads_stop(nq_threads *crew);
/* Whether every thread has made its last record. */
bool nq_threads_has_stopped(nq_threads *crew);

void nq_threads_free(nq_threads *crew);
