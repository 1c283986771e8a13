/* Prints each command's result as --json and --fields ask for it: one line on stdout, as docs/json.md describes. Its
 * siblings are text.h and report_markdown.h. */
#pragma once

#include "cli/options.h"
#include "cli/results.h"
#include "job/count.h"
#include "job/describe.h"
#include "job/report.h"
#include "job/run_status.h"

/* Of a count or a merge. With `fields`, a list such as "ranks,seconds", it prints only those values. */
nq_status nq_print_count_json(const nq_counted *counted, const char *fields, nq_error *err);

/* Fails unless that could print all these fields. It is asked first, so that a misspelt name does not cost a result. */
nq_status nq_check_count_fields(const char *fields, bool unique, nq_error *err);

nq_status nq_print_status_json(const nq_inspection *run, const nq_run_status *run_status, nq_error *err);
nq_status nq_print_verify_json(const nq_options *options, const nq_inspection *run, const nq_verification *v,
                               nq_error *err);
nq_status nq_print_report_json(const nq_inspection *run, const nq_report *report, nq_error *err);
nq_status nq_print_description_json(const nq_options *options, const char *directory, const nq_description *d,
                                    nq_error *err);
nq_status nq_print_estimate_json(const nq_estimate_result *result, nq_error *err);

/* `fault` is NULL if there is none. */
nq_status nq_print_check_json(const nq_check_result *result, const nq_error *fault, nq_error *err);
