/* The work queue of a round, as the master sees it: it asks for a thread's next chunk, and checks each record off.
 *
 * Behind it stands the schedule (schedule.h) or, where there are too few units to keep all threads busy, portions of
 * units (portions.h). Threads are numbered through all ranks, from 0. */
#pragma once

#include "schedule/record.h"
#include "schedule/schedule.h"

typedef struct {
    const nq_plan *plan;
    const nq_ranges *todo; /* both must outlive the queue */
    size_t threads;
    nq_scheduling scheduling;
    bool is_shared; /* other jobs may work on the same run */
    uint64_t seed;  /* then each job needs one of its own */
} nq_queue_config;

typedef struct nq_queue nq_queue;

/* NULL when out of memory. */
nq_queue *nq_queue_create(nq_queue_config config);
void nq_queue_free(nq_queue *queue);

/* Says that a thread shares its tables with the one before it. Call it in ascending order, before the first chunk. */
void nq_queue_add_to_team(nq_queue *queue, size_t thread);

/* Gives a thread some units, or a portion of one. False if it should have no more until its next record. */
bool nq_queue_next(nq_queue *queue, size_t thread, nq_range *units, nq_portion *portion);

/* False unless the record is of work that the thread was given. `whole` receives a record of the units that it
 * completes: the same one, unless it is of a portion. */
bool nq_queue_check_off(nq_queue *queue, size_t thread, const nq_record *record, nq_record *whole);

/* How many units have no record yet, from this job or another. */
uint64_t nq_queue_left(const nq_queue *queue);

/* The units that this job has begun on since the last call, for other jobs to keep away from. The caller frees them. */
nq_ranges nq_queue_take_claims(nq_queue *queue);

/* Takes in what other jobs have done. False when out of memory, and then the queue can only be freed. */
bool nq_queue_learn(nq_queue *queue, const nq_news *news);
