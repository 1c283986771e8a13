/* The values of options. Each parser fails with NQ_ERR_INPUT, naming the option and what it takes. */
#pragma once

#include <wchar.h>

#include "base/error.h"
#include "base/text.h"
#include "run/work/ranges.h"

nq_status nq_parse_number(const char *option, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                          nq_error *err);

/* 90, 90s, 1.5m, 12h, 2d, HH:MM:SS or D-HH:MM:SS */
nq_status nq_parse_duration(const char *option, const char *text, double *seconds, nq_error *err);

/* As Slurm writes it: 192000 or 192000M, 256G, 1.5T. These are powers of 1024, also with a B or iB after them. */
nq_status nq_parse_memory(const char *option, const char *text, uint64_t *bytes, nq_error *err);

/* N or A..B */
nq_status nq_parse_sizes(const char *text, int *first_n, int *last_n, bool *range, nq_error *err);

/* I/K */
nq_status nq_parse_part(const char *text, nq_part *part, nq_error *err);

/* Some rows or columns, as `what` says: 0,4,7 or, as list prints it, "0 4 7" */
nq_status nq_parse_lines(const char *option, const char *what, const char *text, int lines[NQ_MAX_N], int *count,
                         nq_error *err);

/* Two or three different characters, in UTF-8. `cells` receives them and a 0. */
nq_status nq_parse_cells(const char *text, wchar_t cells[4], nq_error *err);

/* The index of a word among the choices, in any letter case. */
nq_status nq_parse_choice(const char *option, const char *text, nq_names choices, int *index, nq_error *err);
