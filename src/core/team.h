/* A team is threads of one process that share one copy of a method's tables. That saves memory, and they build the
 * tables together. They must work on the same stretch, or on neighbouring ones, or they wait for each other.
 *
 * The threads of a process are cut into as few teams as can be, of consecutive threads and about equal size. */
#pragma once

#include "core/methods.h"

/* What counting a problem takes, estimated from above. */
typedef struct {
    uint64_t thread_bytes; /* each thread's own */
    nq_sharing sharing;
} nq_needs;

nq_needs nq_needs_of(const nq_problem *problem);

/* The team of one of so many threads, from 0. */
int nq_team_of(nq_needs needs, int threads, int thread);

/* What the teams of so many threads want for their tables. They can do with less, and are then slower. */
uint64_t nq_shared_bytes(nq_needs needs, int threads);

/* That, and the threads' own memory. */
uint64_t nq_threads_bytes(nq_needs needs, int threads);

typedef struct nq_teams nq_teams;

/* Their tables take at most about `shared_bytes` together. NULL when out of memory. */
nq_teams *nq_teams_create(const nq_problem *problem, int threads, uint64_t shared_bytes);
/* After the threads' counters have been freed. */
void nq_teams_free(nq_teams *teams);

/* For the `shared` of that thread's setup. */
void *nq_teams_tables(const nq_teams *teams, int thread);
