/* Compares recounts with a run's records, and says how much of the run they have covered.
 *
 * An audit is compared by units. Say that it drew the record of the units 10..19, and that the run has since been
 * counted again in the records 8..15 and 16..23. The audit is then widened to 8..23: it keeps what it has,
 * recounts 8..9 and 20..23 as well, and compares the two sums. */
#pragma once

#include "verify/checks.h"
#include "verify/factors.h"

/* Of the records that the ledger wants. */
typedef struct {
    size_t records; /* that were recounted in full */
    uint64_t units;
    double share;                                    /* theirs of the CPU time, 0..1 */
    size_t covered[NQ_FACTORS], present[NQ_FACTORS]; /* how many hosts, kernels and layers they have, and all have */
} nq_coverage;

typedef struct {
    const nq_factors *factors; /* of the run */
    nq_findings *findings;     /* receives each difference */
    bool *recounted;           /* for each of its records */
    size_t drawn, finished;    /* ranges of units */
    size_t differences;
} nq_comparison;

/* False when out of memory. */
bool nq_comparison_create(nq_comparison *comparison, const nq_factors *factors, nq_findings *findings);
void nq_comparison_free(nq_comparison *comparison);

/* Adds a record that was drawn, and what its recount has come to so far. */
void nq_comparison_add(nq_comparison *comparison, nq_range drawn, nq_tally recount);

/* Adds all that an audit has drawn. */
void nq_comparison_add_audit(nq_comparison *comparison, const nq_ledger *audit);

/* Counts the records that another comparison with the same run has recounted as recounted in this one. */
void nq_comparison_include(nq_comparison *comparison, const nq_comparison *other);

nq_status nq_comparison_coverage(const nq_comparison *comparison, nq_coverage *coverage, nq_error *err);

/* Makes an audit want all the units that it takes to compare its draws with that run. False when out of memory. */
bool nq_audit_widen(nq_ledger *audit, const nq_ledger *run);

/* Appends those of them that it has not recounted. False when out of memory. */
bool nq_audit_missing(const nq_ledger *audit, const nq_ledger *run, nq_ranges *missing);
