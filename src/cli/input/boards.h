/* The boards that a command line asks for: one for each N, under its --board and --prefix. */
#pragma once

#include "boards/puzzle.h"
#include "cli/options.h"
#include "job/count_request.h"

typedef struct {
    int first_n, last_n; /* NQ_N_NOT_GIVEN if it asks for none */
    nq_board of_size[NQ_MAX_N + 1];
} nq_boards;

/* What --board, --prefix, --dark-rows and --unique ask of the solutions. The query points into the rest. Its N is that
 * of the options or of the board, and may be NQ_N_NOT_GIVEN. */
typedef struct {
    nq_query query;
    nq_puzzle puzzle;
    nq_puzzle_text cells;
    int prefix[NQ_MAX_N]; /* from 0 */
} nq_restrictions;

/* Like the two below, it sets options->piped_board. */
nq_status nq_restrictions_load(nq_options *options, nq_restrictions *restrictions, nq_error *err);

/* How the options have a file read. It has no `take` yet. */
nq_reading nq_reading_of(const nq_options *options);

/* Checks every N and the kernel, so that a range fails before it starts. Says so if a board is plainly hopeless. */
nq_status nq_boards_load(nq_options *options, nq_boards *boards, nq_error *err);

/* The same for a count. Its request points into the boards. */
nq_status nq_boards_load_request(nq_options *options, nq_boards *boards, nq_count_request *request, nq_error *err);
