/* Holds what recounts gave against a run's records, and says how much of the run that has checked. */
#pragma once

#include "run/store/checks.h"
#include "run/store/traits.h"

/* Of the records in the ledger's part and section. */
typedef struct {
    size_t records; /* that were recounted in full */
    uint64_t units;
    double share;                                  /* theirs of the CPU time, 0..1 */
    size_t covered[NQ_TRAITS], present[NQ_TRAITS]; /* how many hosts, kernels and layers they have, and all have */
} nq_coverage;

typedef struct {
    const nq_traits *traits; /* of the run */
    nq_findings *findings;   /* receives each difference */
    bool *recounted;         /* for each of its records */
    size_t drawn, finished;  /* ranges of units */
    size_t differences;
} nq_comparison;

/* False when out of memory. */
bool nq_comparison_create(nq_comparison *comparison, const nq_traits *traits, nq_findings *findings);
void nq_comparison_free(nq_comparison *comparison);

/* Adds some units that were drawn, and what their recount has come to so far. */
void nq_comparison_add(nq_comparison *comparison, nq_range drawn, nq_tally recount);

/* Adds all that an audit has drawn. It must pass nq_audit_fits. */
void nq_comparison_add_audit(nq_comparison *comparison, const nq_ledger *audit);

/* Counts the records that another comparison with the same run has recounted as recounted in this one. */
void nq_comparison_include(nq_comparison *comparison, const nq_comparison *other);

nq_status nq_comparison_coverage(const nq_comparison *comparison, nq_coverage *coverage, nq_error *err);

/* NULL when out of memory. */
json_t *nq_coverage_json(const nq_coverage *coverage);

/* Fails with NQ_ERR_INPUT if some of the run's records lie partly within what the audit drew, and with
 * NQ_ERR_CHECK if a draw has fewer records than the audit's sample asks for. */
nq_status nq_audit_fits(const nq_ledger *audit, const nq_traits *run, nq_error *err);
