/* How solutions leave a counter: in batches, each solution as n bytes that are the columns of its rows. */
#pragma once

#include <stddef.h>
#include <string.h>

#include "nqueens.h"

enum {
    NQ_SINK_BATCH = 256,  /* the most solutions in one call of a sink; they stay in the level 1 cache */
    NQ_WRITER_SLACK = 32, /* the bytes that a writer may overwrite beyond the end that it returns */
};

/* Receives the next solutions, which last until it returns. False stops the counter. */
typedef bool (*nq_sink)(const uint8_t *solutions, size_t count, int n, void *context);

/* Writes solutions in some format, and returns their end. */
typedef char *(*nq_writer)(char *to, const uint8_t *solutions, size_t count, int n);

/* The writer that leaves them as they are. */
static inline char *nq_write_bytes(char *to, const uint8_t *solutions, size_t count, int n)
{
    return (char *)memcpy(to, solutions, count * n) + count * n;
}
