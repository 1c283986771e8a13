/* Prints what --json asks for. */
#pragma once

#include "run/store/totals.h"

/* Prints a value on one line of stdout and flushes it. Takes the reference; NULL means out of memory. */
nq_status nq_print_json(json_t *value, nq_error *err);

/* Prints a run's totals with more fields, whose reference it takes. */
nq_status nq_print_run_json(const nq_totals *totals, json_t *more, nq_error *err);
