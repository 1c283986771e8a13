/* Prints each command's result on stdout for people to read, from a file of its own such as status_text.c. A count's is
 * in summary.h. */
#pragma once

#include "cli/options.h"
#include "cli/results.h"
#include "job/run_status.h"
#include "job/verify.h"

/* It fits on one screen, however large the run is. */
nq_status nq_print_status_text(const nq_options *options, const nq_inspection *run, const nq_run_status *run_status,
                               nq_error *err);
nq_status nq_print_verify_text(const nq_options *options, const nq_inspection *run, const nq_verification *v,
                               nq_error *err);
nq_status nq_print_estimate_text(const nq_estimate_result *result, nq_error *err);
nq_status nq_print_check_text(const nq_check_result *result, nq_error *err);
