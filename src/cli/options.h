/* Parses and checks the command line. Nothing here touches a file, so every rank comes to the same result. */
#pragma once

#include "cli/command_line.h"

/* A bit for each command that takes the option with that long name. */
unsigned nq_option_commands(const char *name);

/* Fills in all but `launch` and `in_farm`. */
nq_status nq_options_parse(nq_options *options, int argc, char **argv, nq_error *err);
