/* Prints what `status` has found, on one screen however large the campaign is. */
#pragma once

#include "cli/options.h"
#include "job/standing.h"

nq_status nq_print_status_page(const nq_options *options, const nq_inspection *run, const nq_standing *standing,
                               nq_error *err);
