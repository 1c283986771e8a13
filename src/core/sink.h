/* How solutions leave a counter: many at a time, each as n bytes that are the columns of its rows. */
#pragma once

#include "nqueens.h"

/* The most solutions in one call of a sink. So many stay in the level 1 cache. */
enum { NQ_SINK_SOLUTIONS = 256 };

/* Receives the next solutions, which last until it returns. False stops the counter. */
typedef bool (*nq_sink)(const uint8_t *solutions, size_t count, int n, void *context);
