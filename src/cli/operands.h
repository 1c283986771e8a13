/* Reads the arguments that are not options: the command, and the N, directories or file that it works on. */
#pragma once

#include "cli/command_line.h"

typedef struct {
    const char *words[NQ_MAX_FURTHER + 3]; /* the first so many: one more than any command takes */
    size_t count;
    size_t taken; /* by the command */
} nq_operands;

/* Sets the command; or, if --help has been given or the command is help, the topic. Until the end of the parse,
 * "describe verify" is verify. Fails on a word that can only be a misspelt or misplaced command. */
nq_status nq_operands_read_command(nq_options *options, nq_operands *operands, nq_error *err);

/* Takes N, the directory or the file. */
nq_status nq_operands_read_rest(nq_options *options, const nq_operands *operands, nq_error *err);
