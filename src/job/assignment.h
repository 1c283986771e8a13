/* What a job is given to do: some units, a counter for them, and a place for their records.
 *
 * A count (count.c) and a recount (recount.c) each fill in an assignment and pass it to nq_job_run. The job does the
 * same for both, and does not know why the units are wanted. */
#pragma once

#include "store/ledger.h"

typedef struct {
    /* The units are those of the manifest's parts and sections, or those that the directory names. If this is given,
     * it has the last word: it may change ledger->wanted each time the ledger is read. False when out of memory. */
    bool (*choose_units)(void *context, nq_ledger *ledger);

    /* The counter is that of the plan's problem. */
    const nq_plan *plan;
    bool by_other_code; /* as `recount` in nq_setup */

    /* The records go to a directory, to a function, or to both. In any case they are added up. */
    const char *directory;
    bool is_new; /* the directory holds no run yet */
    void (*on_record)(void *context, const nq_record *record);

    void *context;
} nq_assignment;
