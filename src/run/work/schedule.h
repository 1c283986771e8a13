/* Decides which units each compute thread gets next. It knows no clock and no MPI, so a simulation can drive it.
 *
 * A slot is one compute thread. It leases a stretch and works through it chunk by chunk, so it keeps its tables. The
 * slots of a team (core/team.h) have one lease between them.
 * Stretches go out in a scattered order, which makes the share of units done a fair measure of progress. When none
 * is left, a slot takes the back half of the lease that would last longest.
 *
 * Invariant: each unit of `todo` is in exactly one of a stretch not yet leased, a lease, a chunk that is out, or a
 * record that was accepted. */
#pragma once

#include "core/plan.h"
#include "run/work/ranges.h"

enum { NQ_CHUNKS_OUT = 2 }; /* for each slot: one in work and one waiting */

typedef struct nq_schedule nq_schedule;

/* The plan and the ranges must outlive the schedule. NULL when out of memory. */
nq_schedule *nq_schedule_create(const nq_plan *plan, const nq_ranges *todo, size_t slots);
void nq_schedule_free(nq_schedule *schedule);

/* Puts a slot in the team of the slot before it. Call it in ascending order, and before the first chunk. */
void nq_schedule_join(nq_schedule *schedule, size_t slot);

/* Gives the slot a chunk, within one range of `todo` and one section. False if it should have no more until its next
 * record. */
bool nq_schedule_next(nq_schedule *schedule, size_t slot, nq_range *chunk);

/* Accepts the next units of the slot's oldest chunk. False, changing nothing, if they are any others.
 * `seconds` leaves out the building of tables. */
bool nq_schedule_accept(nq_schedule *schedule, size_t slot, nq_range units, double seconds);

/* How many units have no record yet. */
uint64_t nq_schedule_left(const nq_schedule *schedule);
