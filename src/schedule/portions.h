/* Takes the place of the schedule in a round that has too few units for its threads. Each unit is cut into portions,
 * which go out one at a time and in order. When all of a unit's portions are back, they make one record, so a run's
 * files never show how a unit was cut. Like the schedule, it knows no clock and no MPI. */
#pragma once

#include "core/method.h"
#include "schedule/record.h"

typedef struct nq_portions nq_portions;

/* Cuts each unit of `todo` into so many. NULL when out of memory. */
nq_portions *nq_portions_create(const nq_ranges *todo, uint32_t per_unit, size_t threads);
void nq_portions_free(nq_portions *portions);

/* Gives the thread a portion of a unit. False if it has one already, or none is left. */
bool nq_portions_next(nq_portions *portions, size_t thread, uint64_t *unit, nq_portion *portion);

/* Accepts the record of the thread's portion. False, changing nothing, if it is of anything else. If it was the unit's
 * last, `whole` receives it with the counts and times of all of them added up; if not, a record of no units. */
bool nq_portions_accept(nq_portions *portions, size_t thread, const nq_record *record, nq_record *whole);

/* How many units have no record yet. */
uint64_t nq_portions_left(const nq_portions *portions);
