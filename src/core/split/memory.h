/* Upper estimates of the memory that the split takes. */
#pragma once

#include "core/method.h"

/* What each thread has to itself: matrices, probes, and what it lays lanes out with. */
uint64_t nq_split_thread_bytes(const nq_problem *problem);

/* The lanes of the largest family, which a team shares. */
nq_sharing nq_split_sharing(const nq_problem *problem);

/* What a thread may take for lanes that its team has no room for. It lays those out again for each join. */
static inline size_t nq_spare_bytes(int n)
{
    return ((size_t)1 << n) / 8;
}

/* For the plain split: a thread that has so many lanes in all, of which one colour has at most `colour_lanes`; so many
 * placements in stored levels; and a matrix of so many cells. */
double nq_join_bytes(int n, double lanes, double colour_lanes, double stored, double cells);

/* The most that this comes to on an empty board. */
double nq_plain_board_bytes(int n);
