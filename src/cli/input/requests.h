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

/* A short recount with --json and without -o says nothing on stderr, as scripts may read both streams as one. */
static inline nq_recount_request nq_recount_request_of(const nq_options *o)
{
    enum { SHORT_RECOUNT_S = 10 };
    return (nq_recount_request){.sample = o->sample,
                                .seed = o->seed,
                                .independent = o->independent,
                                .part = o->part,
                                .directory = o->audit,
                                .dry_run = o->dry_run,
                                .unsaid_below_s = o->json && !o->audit ? SHORT_RECOUNT_S : 0};
}
