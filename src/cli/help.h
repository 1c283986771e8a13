/* The text of --help. docs/nqueens-mpi.1.scd says the same at length. */
#pragma once

void nq_print_help(void);
