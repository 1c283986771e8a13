/* Solutions as lines of text, as `list` prints them and as a shard stores them. */
#pragma once

#include "core/sink.h"

/* What a line may need, with the slack of a writer. */
enum { NQ_LINE_ROOM = 3 * NQ_MAX_N + NQ_WRITER_SLACK };

/* The nq_writer for lines of columns, such as "1 3 0 2". People may count columns from 1; a shard never does. */
nq_writer nq_line_writer(bool one_based);

/* Writes one line as a string without its newline, and returns its length. */
int nq_line_text(char text[NQ_LINE_ROOM], const uint8_t *columns, int n, bool one_based);
