/* Numbers a problem's units, by whichever method it names. */
#pragma once

#include "core/methods.h"

/* Gives NQ_STOPPED if it is cancelled, unless it is over in a moment anyway. The flag must outlive the plan. */
nq_status nq_plan_create(nq_plan *plan, const nq_problem *problem, const atomic_bool *cancel, nq_error *err);
void nq_plan_free(nq_plan *plan);

enum { NQ_MAX_SECTIONS = 4096 };

/* The units of each section but the last. Sections depend on the problem alone, so that two runs can be compared
 * section by section. Part of the run format (docs/units.md). */
uint64_t nq_section_units(uint64_t units, uint64_t block_units);

/* Once the plan is cancelled, this may give the start of an earlier unit. */
nq_start nq_plan_locate(const nq_plan *plan, uint64_t unit);

/* Into how many portions each unit is cut, when so many are left for so many threads. 1 leaves them whole. */
uint32_t nq_plan_portions(const nq_plan *plan, uint64_t units, size_t threads);

/* The stretch that holds a unit. */
size_t nq_plan_stretch(const nq_plan *plan, uint64_t unit);

/* The cost (method.h) of one unit of a stretch, and of the units [begin, end). */
double nq_plan_unit_cost(const nq_plan *plan, size_t stretch);
double nq_plan_cost(const nq_plan *plan, uint64_t begin, uint64_t end);

/* The layer that holds a unit. */
int nq_plan_layer(const nq_plan *plan, uint64_t unit);

/* For a problem that is listed: below 0 if a solution comes before the unit's own, above 0 if after them, else 0. */
int nq_plan_compare(const nq_plan *plan, const uint8_t *columns, const nq_start *start);
