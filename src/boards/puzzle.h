/* The board of --board: some queens and forbidden cells, which the solutions have to fit. */
#pragma once

#include "boards/reader.h"

typedef struct {
    int n;
    uint32_t queens[NQ_MAX_N], forbidden[NQ_MAX_N]; /* the columns of each row */
} nq_puzzle;

/* As nq_boards_read, for a file that holds one board. The reading needs no `take`. */
nq_status nq_puzzle_read(const char *path, FILE *stream, nq_reading reading, nq_puzzle *puzzle, nq_other_lines *others,
                         nq_error *err);

typedef struct {
    char text[NQ_MAX_N * (NQ_MAX_N + 1)];
} nq_puzzle_text;

/* As nq_query takes them. A queen on a forbidden cell cannot be written, so her whole row is forbidden instead. */
nq_puzzle_text nq_puzzle_cells(const nq_puzzle *puzzle);

/* The same with a slash between rows, as --grid takes them; and back. False if the text is not of that form. */
nq_puzzle_text nq_puzzle_rows(const nq_puzzle *puzzle);
bool nq_puzzle_parse(const char *rows, nq_puzzle *puzzle);

/* As nq_diagram_find_attack. */
bool nq_puzzle_find_attack(const nq_puzzle *puzzle, nq_queen pair[2]);
