/* Shares each host's memory and CPUs out among the ranks that run on it, from what they report in READY. */
#pragma once

#include "base/listener.h"
#include "core/team.h"
#include "mpi/messages.h"
#include "os/allocation.h"

/* Numbers the threads of ranks that share a host and a cpuset, and shares each host's memory out among its ranks.
 * Fails with the figures if they would not fit. */
nq_status nq_hosts_arrange(const nq_round_spec *spec, nq_needs needs, const nq_rank_info *infos, int ranks,
                           nq_resources *resources, nq_error *err);

/* Warns, with the cure, if some rank has more threads than CPUs. Returns whether it did. */
bool nq_hosts_warn_of_crowding(const nq_rank_info *infos, int ranks, const nq_listener *listener);

/* Warns, with the cure, if some rank was given less memory than its tables want. */
void nq_hosts_warn_of_shortage(nq_needs needs, const nq_rank_info *infos, const nq_resources *resources, int ranks,
                               const nq_listener *listener);

/* A warning with the cure if the ranks can keep at most half of the allocation's cores busy, or else "". Idle hardware
 * threads of a busy core are no loss. Nor are cores that the user has left out by choosing the number of threads. */
nq_error nq_hosts_find_idle_cores(const nq_rank_info *infos, int ranks, nq_allocation allocation, int cpus_per_core,
                                  bool threads_are_chosen);
