/* Reads boards as people type, paste or print them. docs/boards.md lists the notations. */
#pragma once

#include "boards/board_builder.h"

/* Gives each board of the stream to the reading. Errors begin with the name, the line and the column. */
nq_status nq_boards_parse(const char *name, FILE *stream, const nq_reading *reading, nq_error *err);

/* The path "-" is standard input. */
nq_status nq_boards_read(const char *path, const nq_reading *reading, nq_error *err);

/* What messages call that file. */
const char *nq_board_file_name(const char *path);
