/* Counts a problem's units on one thread, by whichever method it names. */
#pragma once

#include "core/methods.h"

nq_status nq_counter_create(nq_counter **counter, const nq_problem *problem, const nq_setup *setup, nq_error *err);
void nq_counter_free(nq_counter *counter);

/* Moves to a unit and builds the tables of its stretch, unless it has them. Needed first, and after a failed step. */
nq_status nq_counter_seek(nq_counter *counter, const nq_start *start, nq_error *err);

/* Counts the next units and adds them to the tally: at least one and at most max_units, which must exist. It takes
 * more than one only where that is over in a fraction of a second. On failure the tally is unchanged. */
nq_status nq_counter_step(nq_counter *counter, uint64_t max_units, nq_tally *tally, nq_error *err);

/* Seeks, then steps over all of these units. */
nq_status nq_counter_run(nq_counter *counter, const nq_start *start, uint64_t units, nq_tally *tally, nq_error *err);

/* For timing: like a step, but it may do only a random part of a unit's work. It adds to the sampling. */
nq_status nq_counter_sample(nq_counter *counter, uint64_t max_units, nq_sampling *sampling, nq_error *err);
