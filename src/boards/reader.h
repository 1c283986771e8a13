/* Reads boards as people type them and as solvers print them. docs/boards.md lists the notations.
 *
 * One rule holds throughout: nothing that could be a cell or a queen is dropped in silence. It is read, or it is an
 * error, or its line is counted among those that were passed over. */
#pragma once

#include <stdio.h>

#include "boards/reading.h"

/* The lines that were passed over, as they hold no board. Blank lines and comments are not among them. */
typedef struct {
    uint64_t count, first;
    uint64_t wordless; /* the first that has no word, and so is no title or remark; or 0 */
} nq_other_lines;

/* Gives each board of a file to the reading. The path "-" is standard input. If there is a stream, that is read in its
 * place. Errors begin with the name, the line and the column. */
nq_status nq_boards_read(const char *path, FILE *stream, const nq_reading *reading, nq_other_lines *others,
                         nq_error *err);

/* What messages call that file. */
const char *nq_board_file_name(const char *path);
