/* Says on stderr why a board has no solution, where the reason is plain. */
#pragma once

#include "boards/puzzle.h"
#include "cli/options.h"

/* The board has the queens of the options' prefix too. */
void nq_note_if_unsolvable(const nq_options *options, const nq_puzzle *board);
