/* One job: all ranks count some units of a plan, showing progress and keeping records and shards in a folder. */
#pragma once

#include "cli/options.h"
#include "mpi/master.h"

/* Adds up, over a command's jobs, how long the threads were busy and how long each job's busiest one was. */
typedef struct {
    double mean_s, longest_s;
} nq_balance;

/* What any job of this command tells the ranks, and its deadline. */
nq_round nq_round_for(const nq_options *options, const nq_plan *plan, const nq_ranges *todo);

/* The totals holds what is done already, and gains each new record. The folder may be NULL. */
nq_status nq_round_run(const nq_options *options, const nq_plan *plan, const nq_ranges *todo, const char *folder,
                       nq_totals *totals, nq_balance *balance, nq_error *err);
