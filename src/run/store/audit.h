/* The checks of a kept run that need no recount. */
#pragma once

#include "run/store/totals.h"

enum { NQ_KEPT_FINDINGS = 20 };

/* Starts zeroed. */
typedef struct {
    size_t count;
    nq_error first[NQ_KEPT_FINDINGS];
} nq_findings;

/* Yields the nq_error to fill for one more finding, or NULL once there are enough. */
nq_error *nq_findings_add(nq_findings *findings);

/* Every line is valid, and every unit is in exactly one. A live job's last line may be half written. */
void nq_audit_records(const nq_ledger *ledger, bool live, nq_findings *findings);

/* Each result.json is the sum of its records, and the total passes nq_totals_check. */
void nq_audit_totals(const nq_ledger *ledger, nq_totals *totals, nq_findings *findings);

/* Each record's solutions are all there, valid, within its units and in order. */
nq_status nq_audit_shards(const nq_ledger *ledger, const nq_plan *plan, const atomic_bool *cancel,
                          nq_findings *findings, nq_error *err);
