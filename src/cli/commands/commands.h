/* The subcommands. They run on rank 0 alone; a count, and a verify that recounts, have the other ranks as workers. */
#pragma once

#include "cli/command_line.h"
#include "job/job.h"

/* A command line, and the job that it asks for. */
typedef struct {
    nq_options options;
    nq_job job;
    bool said_stopped; /* the command has told the user why it stopped */
} nq_invocation;

nq_status nq_command_count(nq_invocation *invocation, nq_error *err);
nq_status nq_command_list(nq_invocation *invocation, nq_error *err);
nq_status nq_command_check(nq_invocation *invocation, nq_error *err);
nq_status nq_command_estimate(nq_invocation *invocation, nq_error *err);
nq_status nq_command_describe(nq_invocation *invocation, nq_error *err);
nq_status nq_command_status(nq_invocation *invocation, nq_error *err);
nq_status nq_command_merge(nq_invocation *invocation, nq_error *err);
nq_status nq_command_report(nq_invocation *invocation, nq_error *err);
nq_status nq_command_verify(nq_invocation *invocation, nq_error *err);
nq_status nq_command_help(nq_invocation *invocation, nq_error *err);
nq_status nq_command_version(nq_invocation *invocation, nq_error *err);
