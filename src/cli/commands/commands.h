/* The subcommands. They run on rank 0 alone; a count, and a verify with --sample, have the other ranks as workers. */
#pragma once

#include "cli/options.h"

nq_status nq_command_count(const nq_options *options, nq_error *err);
nq_status nq_command_list(const nq_options *options, nq_error *err);
nq_status nq_command_estimate(const nq_options *options, nq_error *err);
nq_status nq_command_status(const nq_options *options, nq_error *err);
nq_status nq_command_verify(const nq_options *options, nq_error *err);
