/* What the options of verify ask of a job. */
#pragma once

#include "cli/options.h"
#include "job/audit.h"
#include "job/inspect.h"

/* The run, part or section that is meant. It has no visitor yet. */
static inline nq_inspect_request nq_verified_run_of(const nq_options *o)
{
    return (nq_inspect_request){.directory = o->directory,
                                .takes = NQ_TAKES_COUNT | NQ_TAKES_FOLDER,
                                .ranges = o->audit || o->other || o->section ? NQ_NO_RANGES : NQ_WHOLE_RANGES,
                                .part = o->part,
                                .section = o->section};
}

static inline nq_recount_request nq_recount_request_of(const nq_options *o)
{
    return (nq_recount_request){o->sample, o->seed, o->independent, o->part, o->audit, o->dry_run};
}
