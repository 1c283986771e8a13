/* Wording that `verify` and `report` share: the faults that they found, and how much of a run was recounted. */
#pragma once

#include "base/text.h"
#include "job/verify.h"

/* Says each finding on stderr. If there is any, it fails with NQ_ERR_CHECK. */
nq_status nq_say_findings(const char *directory, const nq_findings *findings, nq_error *err);

/* "12.3%", for a share from 0 to 1. Only the whole is "100%". */
nq_short_text nq_share_text(double share);

/* "3 of 3 hosts, 2 of 2 kernels and 4 of 5 layers" */
nq_phrase nq_coverage_text(const nq_coverage *coverage);
