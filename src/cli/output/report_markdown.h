/* Prints a report on stdout, as one page of Markdown. */
#pragma once

#include "job/report.h"

nq_status nq_print_report_markdown(const nq_inspection *run, const nq_report *report, nq_error *err);
