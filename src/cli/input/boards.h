/* The boards that a command line asks for: one for each N, under its --board and --prefix. */
#pragma once

#include "cli/options.h"
#include "job/request.h"

typedef struct {
    int first_n, last_n; /* NQ_N_NOT_GIVEN if it asks for none */
    nq_board of_size[NQ_MAX_N + 1];
} nq_boards;

/* Checks every N and the kernel, so that a range fails before it starts. Says so if placed queens attack each other. */
nq_status nq_boards_load(const nq_options *options, nq_boards *boards, nq_error *err);

/* The same for a count. Its request points into the boards. */
nq_status nq_boards_load_request(const nq_options *options, nq_boards *boards, nq_count_request *request,
                                 nq_error *err);
