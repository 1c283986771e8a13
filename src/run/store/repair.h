/* Makes a run fit to append to. The caller holds its lock, and damage.h has let it pass. Being killed at any point
 * does no harm. */
#pragma once

#include "base/listener.h"
#include "run/store/ledger.h"

/* Whether nq_repair would change anything. */
bool nq_repair_is_due(const nq_ledger *ledger);

/* Withdraws the results of unfinished folders, moves the lines that do not count to dropped.txt, ends every count file
 * with a newline, and cuts off what a crash left at the end of a shard. It warns of all that it takes away. */
nq_status nq_repair(const nq_ledger *ledger, const nq_listener *listener, const atomic_bool *cancel, nq_error *err);
