/* Decides which units each compute thread gets next. It knows no clock and no MPI, so a simulation can drive it.
 *
 * Each thread takes chunk after chunk from a lease (leases.h). The threads of a team (core/team.h) go from one lease to
 * the next together.
 *
 * A user can fix the schedule instead, to see what those rules gain. Then nothing is timed, scattered or stolen, and
 * there are no teams: see nq_scheduling.
 *
 * Invariant: each unit of `todo` is unclaimed, claimed by another job, in a lease, in a chunk that is out, or counted,
 * and only one of those. */
#pragma once

#include "schedule/leases.h"

enum { NQ_CHUNKS_OUT = 2 }; /* for each thread: one in work and one waiting */

/* What a user may fix. Zeroed, it fixes nothing. */
typedef struct {
    /* Each thread has one range from the start, and all are of equal size. */
    bool is_static;
    /* Under a static schedule, the size of a chunk. Otherwise a thread that has finished all it had gets the next so
     * many units, in order. They are one chunk, unless they cross the end of a range, a section or a stretch. */
    uint64_t chunk_units;
} nq_scheduling;

static inline bool nq_scheduling_is_fixed(nq_scheduling scheduling)
{
    return scheduling.is_static || scheduling.chunk_units;
}

typedef struct nq_schedule nq_schedule;

/* The plan and the ranges must outlive the schedule. NULL when out of memory. */
nq_schedule *nq_schedule_create(const nq_plan *plan, const nq_ranges *todo, size_t threads);
void nq_schedule_free(nq_schedule *schedule);

/* Puts a thread in the team of the thread before it. Call it in ascending order, and before the first chunk. */
void nq_schedule_add_to_team(nq_schedule *schedule, size_t thread);

/* In place of forming teams. Call it before the first chunk. */
void nq_schedule_fix(nq_schedule *schedule, nq_scheduling scheduling);

/* For a run that other jobs may work on too. Each needs a seed of its own. Not with a fixed schedule. */
void nq_schedule_share(nq_schedule *schedule, uint64_t seed);

/* Gives the thread a chunk, within one range of `todo` and one stretch, and across no multiple of the plan's
 * record_units. False if it should have no more until its next record. */
bool nq_schedule_next(nq_schedule *schedule, size_t thread, nq_range *chunk);

/* Accepts the next units of the thread's oldest chunk. False, changing nothing, if they are any others.
 * The thread took `tables_s` to build their tables, and then `counting_s`. */
bool nq_schedule_accept(nq_schedule *schedule, size_t thread, nq_range units, double counting_s, double tables_s);

/* How many units have no record yet, from this job or another. */
uint64_t nq_schedule_left(const nq_schedule *schedule);

/* The leases of a shared schedule since the last call, in the order in which they began. The caller frees them. */
nq_ranges nq_schedule_take_claims(nq_schedule *schedule);

/* Tells a shared schedule. False when out of memory, and then the schedule can only be freed. */
bool nq_schedule_learn(nq_schedule *schedule, const nq_news *news);
