/* Solutions as lines of text, as `list` prints them and as a shard stores them. */
#pragma once

#include "nqueens.h"

enum { NQ_LINE_ROOM = 3 * NQ_MAX_N + 8 };

/* Writes solutions of n bytes each as lines of columns, such as "1 3 0 2", and returns their end. Needs NQ_LINE_ROOM
 * bytes for each. People may count columns from 1; a shard never does. */
char *nq_write_lines(char *to, const uint8_t *columns, size_t count, int n, bool one_based);

/* Writes one line as a string without its newline, and returns its length. */
int nq_line_text(char text[NQ_LINE_ROOM], const uint8_t *columns, int n, bool one_based);
