/* Parses and checks the command line. Nothing here touches a file, so every rank comes to the same result. */
#pragma once

#include "cli/option.h"

/* Fills in all but `launch`, `in_farm` and `piped_board`. What it allocates lasts until the program ends. */
nq_status nq_options_parse(nq_options *options, int argc, char **argv, nq_error *err);

/* What an option's field holds, as bytes that are the same for the same value. */
const void *nq_option_value(const nq_options *options, const nq_option *option, size_t *bytes);
