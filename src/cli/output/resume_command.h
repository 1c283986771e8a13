/* The command that continues a count which has stopped. */
#pragma once

#include "cli/options.h"

void nq_say_resume_command(const nq_options *options);
