/* A run's totals as JSON: result.json, and the fields that --json shares with it. docs/json.md describes them. */
#pragma once

#include "os/json.h"
#include "store/totals.h"

/* Without `with_job`, it leaves out the fields that speak of the current job alone. NULL when out of memory. */
json_t *nq_result_json(const nq_totals *totals, nq_answer answer, bool with_job);

/* Writes a folder's result.json, unless there is one. */
nq_status nq_result_write(const char *folder, const nq_totals *totals, nq_error *err);
