/* What a run has come to: the total so far and what each rank did, over all of its jobs. This is result.json. */
#pragma once

#include "core/published.h"
#include "os/json.h"
#include "os/topology.h"
#include "run/store/ledger.h"

/* The work done under one rank number. Its host and kernel are those of its latest record. */
typedef struct {
    nq_origin origin;
    double latest_s;
    uint64_t units;
    nq_u128 count;
    double busy_s;
    int threads;
} nq_rank_total;

/* Starts zeroed, but for the manifest. */
typedef struct {
    nq_manifest manifest;
    uint64_t units_done;
    nq_u128 count;
    double cpu_s;
    nq_rank_total *of_rank;
    size_t rank_count, rank_room;
    bool unread;   /* the job stopped before it knew how much there is, or how much is done */
    bool rejected; /* the count failed a check, so no output may give it */

    /* Of the current job; ranks is 0 if it had nothing to count. */
    int ranks;
    double seconds;
    char cpu[NQ_CPU_CHARS];
} nq_totals;

/* Each is false when out of memory. */
bool nq_totals_add(nq_totals *totals, const nq_rank_total *more);
bool nq_totals_add_ledger(nq_totals *totals, const nq_ledger *ledger);
bool nq_totals_merge(nq_totals *totals, const nq_totals *more);
void nq_totals_free(nq_totals *totals);

uint64_t nq_totals_units(const nq_totals *totals);
bool nq_totals_is_complete(const nq_totals *totals);

/* NQ_UNPUBLISHED for an unfinished run, a part or a restricted board. */
nq_verdict nq_totals_verdict(const nq_totals *totals);

/* Rejects the count, with NQ_ERR_CHECK, if it is a whole total that contradicts the OEIS or the symmetry congruence. */
nq_status nq_totals_check(nq_totals *totals, nq_error *err);

/* The same for totals that come from a ledger. They are also rejected if a finished folder's records no longer add up
 * to its result, unless the OEIS vouches for the records. */
nq_status nq_totals_check_ledger(nq_totals *totals, const nq_ledger *ledger, nq_error *err);

/* The kernels that did the work, such as "avx2+avx512". */
typedef struct {
    char text[64];
} nq_kernel_names;
nq_kernel_names nq_totals_kernels(const nq_totals *totals);
int nq_totals_threads(const nq_totals *totals);

/* NULL when out of memory. */
json_t *nq_totals_json(const nq_totals *totals);
