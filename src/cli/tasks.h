/* Finds out what the other tasks of this launch are to this one.
 *
 * Tasks that MPI joins, and that were given the same work, are the ranks of one job. Any others are a task farm, in
 * which each does its own work alone. So no task ends with success unless it, or its rank 0, has done what it was
 * asked. */
#pragma once

#include "cli/options.h"
#include "os/allocation.h"

/* Whether a command has all ranks at work, and not rank 0 alone. */
bool nq_uses_all_ranks(const nq_options *options);

/* Collective where MPI joins the tasks. `usage` is the error in this task's command line, or NULL.
 *
 * *leads says whether this task is to run the command, or report that error. If the command uses all ranks, the world
 * is then the job's; otherwise it is this process. It sets options->in_farm.
 * Fails on tasks that would each count a whole problem, and cannot compare their work. */
nq_status nq_tasks_connect(nq_options *options, const nq_error *usage, bool *leads, nq_error *err);

/* Once the tasks are connected. */
nq_neighbours nq_tasks_neighbours(const nq_options *options);
