/* What the master works out from the ranks' profiles, host by host. */
#pragma once

#include "base/listener.h"
#include "mpi/messages.h"

/* Numbers the threads of ranks that share a host and a cpuset, and fails with the figures if the ranks of some host
 * would not fit in its memory. */
nq_status nq_hosts_arrange(const nq_orders *orders, const nq_profile *profiles, int ranks, nq_seats *seats,
                           nq_error *err);

/* Warns, with the cure, if some rank has more threads than CPUs. Returns whether it did. */
bool nq_hosts_warn_of_crowding(const nq_profile *profiles, int ranks, const nq_listener *listener);
