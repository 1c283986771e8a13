/* What a run has come to: the total so far and each rank's share, over all of its jobs. This is result.json. */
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
} nq_share;

/* Starts zeroed, but for the manifest. */
typedef struct {
    nq_manifest manifest;
    uint64_t units_done;
    nq_u128 count;
    double cpu_s;
    nq_share *shares; /* by rank */
    size_t share_count, share_room;

    /* Of the current job; ranks is 0 if it had nothing to count. */
    int ranks;
    double seconds;
    char cpu[NQ_CPU_CHARS];
} nq_outcome;

/* Each is false when out of memory. */
bool nq_outcome_add(nq_outcome *outcome, const nq_share *share);
bool nq_outcome_add_record(nq_outcome *outcome, const nq_record *record);
bool nq_outcome_add_ledger(nq_outcome *outcome, const nq_ledger *ledger);
bool nq_outcome_merge(nq_outcome *outcome, const nq_outcome *part);
void nq_outcome_free(nq_outcome *outcome);

uint64_t nq_outcome_units(const nq_outcome *outcome);
bool nq_outcome_is_complete(const nq_outcome *outcome);

/* NQ_UNPUBLISHED for an unfinished run, a part or a restricted board. */
nq_verdict nq_outcome_verdict(const nq_outcome *outcome);

/* Fails with NQ_ERR_CHECK if a whole total contradicts the OEIS or the symmetry congruence. */
nq_status nq_outcome_check(const nq_outcome *outcome, nq_error *err);

/* The kernels that did the work, such as "avx2+avx512". */
typedef struct {
    char text[64];
} nq_kernel_names;
nq_kernel_names nq_outcome_kernels(const nq_outcome *outcome);
int nq_outcome_threads(const nq_outcome *outcome);

/* NULL when out of memory. */
json_t *nq_outcome_json(const nq_outcome *outcome);

/* The count in a tree's result.json. False if there is no such file or it holds no count. */
bool nq_result_read(const char *tree, nq_u128 *count);
