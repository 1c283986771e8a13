/* A kernel is the hot loops of every method, compiled for one instruction set. kernels/dispatch.c has their table. */
#pragma once

#include <stdbool.h>

/* Each method declares its own loops, and only it looks inside them. */
typedef struct {
    const struct nq_search_loops *search; /* prefix/search.h */
    const struct nq_split_loops *split;   /* join/loops.h */
} nq_loops;

typedef struct {
    const char *name;
    const nq_loops *loops;   /* NULL in a build for another architecture */
    bool (*runs_here)(void); /* NULL if every CPU of the architecture runs it */
} nq_kernel;
