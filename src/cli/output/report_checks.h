/* The table of checks in a report, worded once for both its Markdown and its JSON. */
#pragma once

#include "job/report.h"

typedef enum { NQ_PASSED, NQ_FAILED, NQ_UNDECIDED } nq_check_outcome;

typedef struct {
    const char *name;
    nq_check_outcome outcome;
    nq_error detail; /* what it asks, as a sentence */
} nq_report_check;

typedef struct {
    nq_report_check items[8];
    size_t count;
} nq_report_checks;

nq_report_checks nq_report_checks_of(const nq_inspection *run, const nq_report *report);
