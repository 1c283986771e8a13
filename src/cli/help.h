/* The text of --help. docs/nqueens-mpi.1.scd says the same at length. */
#pragma once

#include "cli/options.h"

/* That of one command, or for NQ_HELP that of all. */
void nq_print_help(nq_command topic);

/* For completion.bash: a line for each option or command that a value follows, with its choices, or FILE or DIR for a
 * path. */
void nq_print_values(void);
