/* Tells the user the command that continues a stopped count, with the launcher that started it. */
#pragma once

#include "cli/options.h"

void nq_say_resume_command(const nq_options *options);
