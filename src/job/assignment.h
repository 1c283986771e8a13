/* What a job is given to do: some units, a counter for them, and a place for their records.
 *
 * A count (count.c) and a recount (recount.c) each fill in an assignment and pass it to nq_job_run. The job does the
 * same for both, and does not know why the units are wanted. */
#pragma once

#include "store/ledger.h"

typedef struct {
    /* By default the units are those of the chosen parts and sections or, in an audit's directory, the drawn ones. This
     * may choose others: it is called each time the ledger is read, and sets ledger->wanted. False when out of memory.
     */
    bool (*choose_units)(void *context, nq_ledger *ledger);

    /* The counter is that of the plan's problem. */
    const nq_plan *plan;
    bool by_other_code; /* use a different search than a normal count, so that the two check each other */

    /* The records go to a directory, to a function, or to both. In any case they are added up. */
    const char *directory;
    bool is_new; /* the directory holds no run yet */
    void (*on_record)(void *context, const nq_record *record);

    void *context;
} nq_assignment;
