/* What the master works out from the ranks' profiles, host by host. */
#pragma once

#include "mpi/messages.h"

/* Numbers the threads of ranks that share a host and a cpuset, and fails with the figures if the ranks of some host
 * would not fit in its memory. */
nq_status nq_hosts_arrange(const nq_orders *orders, const nq_profile *profiles, int ranks, nq_seats *seats,
                           nq_error *err);
