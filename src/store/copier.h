/* Copies into a run what it lacks of other directories of the same run. It takes a ledger of them all, whose first
 * source is the run, and copies just what that ledger has read and checked. The others are never changed.
 *
 * Files only grow, so of two with one name the longer has all that the shorter has. If they differ otherwise, as those
 * of formats 1 and 2 do, both are kept: the newcomer gets its CRC into its name. */
#pragma once

#include "store/store.h"

/* Fails with NQ_ERR_CHECK if a run with shards has such a pair of count files, as their shards have one name too. */
nq_status nq_copier_check(const nq_ledger *all, nq_error *err);

/* The store is that of the run. `copied` receives the number of files. Being killed at any point does no harm. */
nq_status nq_copier_copy(const nq_ledger *all, const nq_store *store, size_t *copied, nq_error *err);
