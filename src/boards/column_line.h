/* A solution as a line of text, as `list` prints it and as a shard stores it. */
#pragma once

#include "nqueens.h"

enum { NQ_LINE_ROOM = 3 * NQ_MAX_N + 4 };

/* Writes a solution as a line of columns, "1 3 0 2", and returns its end. Needs NQ_LINE_ROOM bytes. */
char *nq_write_columns(char *to, const uint8_t *columns, int n);

/* The same for people, who may count columns from 1. A shard never does. */
char *nq_write_numbers(char *to, const uint8_t *columns, int n, bool one_based);
