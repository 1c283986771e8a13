/* A recount as JSON: an audit's result.json, and the fields that verify and report share with it. docs/json.md
 * describes them. */
#pragma once

#include "os/json.h"
#include "verify/comparison.h"

/* Each adds fields to an object, as nq_json_set does. The second adds those of the first, too. */
void nq_json_add_coverage(json_t **object, const nq_coverage *coverage);
void nq_json_add_recount(json_t **object, const nq_manifest *audit, size_t drawn, const nq_coverage *coverage);

/* Null if the audit's draws have several. */
json_t *nq_seed_json(const nq_manifest *audit);

/* Writes the result.json of an audit's folder, unless there is one. */
nq_status nq_audit_result_write(const char *folder, const nq_manifest *audit, size_t drawn, const nq_coverage *coverage,
                                nq_error *err);
