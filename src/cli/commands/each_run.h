/* Opens stored runs for the commands that only read them. */
#pragma once

#include "cli/options.h"
#include "run/store/totals.h"

typedef struct {
    const char *directory;
    bool live; /* as it was before the records were read */
    nq_ledger ledger;
    nq_totals totals;
} nq_inspection;

/* Calls back with the run in the options' directory or, if ranges are welcome and it holds one, with each of them.
 * A run that fails a check does not keep the later ones from their turn. */
nq_status nq_each_run(const nq_options *options, bool ranges,
                      nq_status (*visit)(const nq_options *, const nq_inspection *, nq_error *), nq_error *err);

/* Prints the run's totals with more fields, whose reference it takes. */
nq_status nq_print_run_json(const nq_inspection *run, json_t *more, nq_error *err);
