/* A run's sums over all of its jobs: the count so far, the CPU time, and what each rank did. They are checked here
 * against the published values. result.json and every printer take their figures from them. */
#pragma once

#include "core/published.h"
#include "os/topology.h"
#include "schedule/effort.h"
#include "store/rank_table.h"

/* Of the manifest's parts and sections. Starts zeroed, but for the manifest. */
typedef struct {
    nq_manifest manifest;
    uint64_t units, units_done; /* in an audit, of those that were drawn */
    double cost, cost_done;     /* of the same units (core/method.h) */
    bool lacks_draws;           /* as its ledger does */
    nq_u128 count;
    bool crossed;     /* as in nq_sum */
    bool lacks_count; /* for that reason there is no subtotal, even when all units are done */
    double cpu_s;     /* with that of the repeats */
    double repeats_cpu_s;
    double latest_s;    /* Unix time, when the last record was finished; or 0 */
    int recorded_ranks; /* of the top and of all parts together */
    nq_rank_table by_rank;
    bool unread;   /* the job stopped before it knew how much there is, or how much is done */
    bool rejected; /* the count failed a check, so no output may give it */

    /* Of the current job; ranks is 0 if it had nothing to count. */
    int ranks, threads; /* the most that a rank had */
    uint64_t units_added;
    bool was_helped;    /* other jobs counted some of its units meanwhile */
    double others_cost; /* of the units that it saw other jobs count; reading the run moves it into cost_done */
    double seconds;
    char cpu[NQ_CPU_CHARS];
    nq_effort *effort; /* not owned; if given, the job's rounds add to it */
} nq_totals;

/* Makes them those of a ledger, but for what is of the current job. False when out of memory. */
bool nq_totals_read(nq_totals *totals, const nq_ledger *ledger);

/* Adds the totals of a round of the current job. False when out of memory. */
bool nq_totals_add_round(nq_totals *totals, const nq_totals *round);

/* Adds a record's units and count to an entry of by_rank, and to the whole. */
void nq_totals_credit(nq_totals *totals, size_t entry, const nq_record *record, const nq_plan *plan);

void nq_totals_free(nq_totals *totals);

bool nq_totals_is_complete(const nq_totals *totals);

/* How much of the work is known to be done, by cost. */
double nq_totals_percent(const nq_totals *totals);

/* NQ_UNPUBLISHED for an unfinished run, a part, a section, an audit or a restricted board. */
nq_verdict nq_totals_verdict(const nq_totals *totals);

/* Whether they are the total of a count or the subtotal of one part, so that a result.json gives them. */
bool nq_totals_make_result(const nq_totals *totals);

/* Whether they are complete and, if they make a result, that of their folder in the ledger gives them. */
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

/* Whether any output may show their counts. Not if they failed a check, and not in an audit, whose sum means nothing.
 */
bool nq_totals_give_counts(const nq_totals *totals);

/* The number that the user asked for, as far as it may be shown. */
typedef struct {
    nq_u128 count;
    bool has_count;
    bool complete; /* all units are counted, and no check has failed */
    bool unique;   /* it counts symmetry classes */
} nq_answer;
nq_answer nq_totals_answer(const nq_totals *totals);
