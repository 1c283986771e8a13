/* Settles which of a run's records a recount takes, and keeps that choice in the audit's directory before any of them
 * is counted again. verify/draw.h makes the random choice itself.
 *
 * A part of a recount has the drawn records that begin in its blocks. If the run is divided into as many parts, a site
 * may hold no others, so each part draws from its own records. If not, the parts share out one draw from all.
 *
 * An audit can follow a run that is still growing. Each job draws the sample from all that is counted by then, and
 * keeps those of its records that are newer than the earlier draws. */
#pragma once

#include "job/job.h"
#include "store/store.h"
#include "verify/factors.h"

typedef struct {
    const nq_job *job;
    const nq_factors *run;
    nq_store store; /* of the audit, with its manifest. Its directory is NULL if there is none */
    bool writes;    /* there is one, and this is no dry run */
} nq_drawing;

/* Chooses the manifest's seed if it has none, reads the audit into the ledger, and adds a new draw to what that wants.
 * The ledger must be freed even on failure. */
nq_status nq_recount_draw(nq_drawing *drawing, nq_ledger *audit, nq_error *err);
