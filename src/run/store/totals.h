/* What a run has come to: the total so far and what each rank did, over all of its jobs. This is result.json. */
#pragma once

#include "core/published.h"
#include "os/json.h"
#include "os/topology.h"
#include "run/store/ledger.h"
#include "run/work/effort.h"

/* The work that was done under one rank number in one part, on one host and by one kernel. */
typedef struct {
    nq_origin origin;
    uint64_t units;
    nq_u128 count;
    double busy_s;
    int threads;
} nq_rank_total;

/* Of the manifest's part and section. Starts zeroed, but for the manifest. */
typedef struct {
    nq_manifest manifest;
    uint64_t drawn_units; /* of an audit */
    bool lacks_draws;     /* as its ledger does */
    uint64_t units_done;
    nq_u128 count;
    double cpu_s;
    nq_rank_total *of_rank;
    size_t rank_count, rank_room;
    bool unread;   /* the job stopped before it knew how much there is, or how much is done */
    bool rejected; /* the count failed a check, so no output may give it */

    /* Of the current job; ranks is 0 if it had nothing to count. */
    int ranks, threads; /* the most that a rank had */
    uint64_t units_added;
    double seconds;
    char cpu[NQ_CPU_CHARS];
    nq_effort *effort; /* not owned; if given, the job's rounds add to it */
} nq_totals;

/* Each is false when out of memory. The first appends an entry to of_rank, and the last appends all of another's. */
bool nq_totals_add(nq_totals *totals, const nq_rank_total *more);
bool nq_totals_add_ledger(nq_totals *totals, const nq_ledger *ledger);
bool nq_totals_merge(nq_totals *totals, const nq_totals *more);

/* Adds a record's units and count to an entry of of_rank, and to the whole. */
void nq_totals_credit(nq_totals *totals, size_t entry, const nq_record *record);

/* Sorts of_rank by part, rank, host and kernel, and leaves one entry for each. nq_totals_add_ledger does it too. */
void nq_totals_tidy(nq_totals *totals);

void nq_totals_free(nq_totals *totals);

uint64_t nq_totals_units(const nq_totals *totals);
bool nq_totals_is_complete(const nq_totals *totals);

/* NQ_UNPUBLISHED for an unfinished run, a part, a section, an audit or a restricted board. */
nq_verdict nq_totals_verdict(const nq_totals *totals);

/* Whether they are all that a folder of a count has to add up, so that its result.json gives them. */
bool nq_totals_make_result(const nq_totals *totals);

/* Whether they are complete and, if they make a result, that of the ledger's own folder gives them. */
bool nq_totals_is_finished(const nq_totals *totals, const nq_ledger *ledger);

/* Whether they are the number of all solutions of an empty board, which the OEIS and the congruence can check. */
bool nq_totals_is_whole(const nq_totals *totals);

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

/* Those of the current job. If it counted nothing: the ranks of all parts, and the most threads that any had. */
int nq_totals_ranks(const nq_totals *totals);
int nq_totals_threads(const nq_totals *totals);

/* Each is NULL when out of memory. */
json_t *nq_totals_json(const nq_totals *totals);
json_t *nq_slow_hosts_json(const nq_effort *effort); /* the effort may be NULL */
