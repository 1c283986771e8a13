/* A report as one page of Markdown. */
#pragma once

#include "os/json.h"

/* Prints the object that report_json.h makes. */
nq_status nq_print_report_page(const json_t *report, nq_error *err);
