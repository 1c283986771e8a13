/* The copying step of `merge`: brings into a run the files that it lacks from other directories of the same run,
 * which are never changed. It is given one ledger of them all, whose first source is the run, and copies only what
 * that ledger has read and checked.
 *
 * Files only grow, so if one file is the beginning of another with the same name, the longer is kept. If the two
 * differ in another way, as those of formats 1 and 2 can, both are kept, and the new one gets its CRC into its name. */
#pragma once

#include "store/store.h"

/* Fails with NQ_ERR_CHECK if a run with shards has such a pair of count files, as their shards have one name too. */
nq_status nq_copier_check(const nq_ledger *all, nq_error *err);

/* The store is that of the run. `copied` receives the number of files. Being killed at any point does no harm. */
nq_status nq_copier_copy(const nq_ledger *all, const nq_store *store, size_t *copied, nq_error *err);
