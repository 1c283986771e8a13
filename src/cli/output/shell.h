/* Builds a command for the user to paste into a POSIX shell. */
#pragma once

#include <stdio.h>

/* Writes a space, and the word in quotes if it needs them. */
void nq_put_shell_word(FILE *stream, const char *word);
