/* One line of a count file: a record, who made it, and for which run. docs/run-directory.md specifies it.
 *
 * A line is valid if it has all fifteen fields and its last is the CRC-32 of everything before the last tab. */
#pragma once

#include "schedule/record.h"

enum { NQ_RECORD_CHARS = 384 };

typedef struct {
    nq_record record;
    nq_origin origin;
    uint32_t run_id;
} nq_record_line;

/* Writes the line with its newline, and returns its length. */
size_t nq_record_format(const nq_record_line *line, char text[NQ_RECORD_CHARS]);

/* Takes a line without its newline. False unless it is valid. */
bool nq_record_parse(const char *text, size_t length, nq_record_line *line);
