/* Follows what other jobs on the same run claim and count: a helper reads their files now and then.
 *
 * This only saves work. No total rests on it: a job that others have helped reads the whole run again. So nothing here
 * fails, and a file that cannot be read is tried again later. */
#pragma once

#include "schedule/leases.h"
#include "store/ledger.h"

typedef struct nq_other_jobs nq_other_jobs;

/* Begins where the ledger ends, and has read the claims of the jobs that have not ended when it returns. It passes over
 * the files of the job with that name. NULL when out of memory; the other calls take that too. */
nq_other_jobs *nq_other_jobs_follow(const nq_ledger *ledger, const char *job);

/* NULL if there is nothing new. The news lasts until the next call. Call it many times a second: it starts
 * the helper when that is due, and never waits for the disk. */
const nq_news *nq_other_jobs_news(nq_other_jobs *others);

/* Frees it, and does not wait for the disk either. */
void nq_other_jobs_leave(nq_other_jobs *others);
