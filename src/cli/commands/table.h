/* A command is one row of the table in table.c, beside its value of nq_command. Parsing, help, completion and main all
 * go by the rows. */
#pragma once

#include "cli/commands/commands.h"

typedef struct {
    const char *name;
    nq_status (*run)(nq_invocation *invocation, nq_error *err);
    const char *completes;        /* what a shell offers after it: "FILE", "DIR" or NULL */
    bool needs_run;               /* its first operand is a run directory */
    const char *overview;         /* its lines in the help of all commands, or NULL */
    const char *usage, *examples; /* its own help. That of the row "help" is the help of all */
} nq_command_spec;

const nq_command_spec *nq_command_spec_of(nq_command command);

/* An nq_names, in the order of nq_command. */
const char *nq_command_name(int command);
