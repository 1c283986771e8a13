/* Prints what --json and --fields ask for. */
#pragma once

#include "store/totals.h"

/* Prints a value on one line of stdout and flushes it. Takes the reference; NULL means out of memory. */
nq_status nq_print_json(json_t *value, nq_error *err);

/* Fails unless the object has every field of a list such as "ranks,seconds". */
nq_status nq_check_fields(const json_t *object, const char *fields, nq_error *err);

/* Like nq_print_json, but with a list of fields it prints only their values, with tabs between and no quotes. */
nq_status nq_print_fields(json_t *object, const char *fields, nq_error *err);

/* The numbers in some ranges, as an array. */
json_t *nq_numbers_json(const nq_ranges *numbers);

/* A run's totals, without the fields that belong to a job. */
json_t *nq_run_json(const nq_totals *totals);

/* Prints those with more fields, whose reference it takes. */
nq_status nq_print_run_json(const nq_totals *totals, json_t *more, nq_error *err);
