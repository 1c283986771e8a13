/* The text of --help. docs/nqueens-mpi.1.scd says the same at length. */
#pragma once

#include "cli/options.h"

/* That of one command, or for NQ_HELP that of all. */
void nq_print_help(nq_command topic);
