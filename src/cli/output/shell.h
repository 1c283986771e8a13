/* Builds a command for the user to paste into a POSIX shell. */
#pragma once

#include <stdio.h>

#include "cli/option.h"

/* Writes a space, and the word in quotes if it needs them. A control character is spelt out, as in $'\011'. */
void nq_put_shell_word(FILE *stream, const char *word);

/* A board that came through a pipe will not be there when the command is pasted. So the options about its file are left
 * out, and the board itself is written as a --grid. For any other command, the second writes nothing. */
bool nq_is_replaced_by_grid(const nq_options *options, const nq_option *option);
void nq_put_piped_board(FILE *stream, const nq_options *options);
