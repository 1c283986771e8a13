/* A report as the object that docs/json.md describes. The page is made from it, so the two say the same. */
#pragma once

#include "job/report.h"

/* NULL when out of memory. */
json_t *nq_report_json(const nq_inspection *run, const nq_report *report);
