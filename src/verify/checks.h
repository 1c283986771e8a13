/* The checks of a stored run that need no recount. Each fault that they find becomes a finding: one sentence for the
 * user. */
#pragma once

#include "store/totals.h"

enum { NQ_KEPT_FINDINGS = 20 };

/* Starts zeroed. */
typedef struct {
    size_t count;
    nq_error first[NQ_KEPT_FINDINGS];
} nq_findings;

/* Yields the nq_error to fill for one more finding, or NULL once there are enough. */
nq_error *nq_findings_add(nq_findings *findings);

/* No line is one that a resume would refuse. With `explain`, it also names the damaged lines that a resume only
 * passes over, which are no fault once their units are counted again. */
void nq_check_lines(const nq_ledger *ledger, bool explain, nq_findings *findings);

/* Every unit of the manifest's parts and sections has a record. */
void nq_check_units(const nq_ledger *ledger, nq_findings *findings);

/* Each result.json is the sum of its records, and the total passes nq_totals_check. Sections have neither. */
void nq_check_totals(const nq_ledger *ledger, nq_totals *totals, nq_findings *findings);

bool nq_check_result_fails(const nq_ledger *ledger, const nq_folder *folder);

/* Each record's solutions are all there, valid, within its units and in order. */
nq_status nq_check_shards(const nq_ledger *ledger, const nq_plan *plan, const atomic_bool *cancel,
                          nq_findings *findings, nq_error *err);
