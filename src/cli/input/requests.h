/* Turns the options of `verify` into the requests that src/job takes. `describe verify` uses the same. */
#pragma once

#include "cli/options.h"
#include "job/inspect.h"
#include "job/recount_request.h"

/* The run, parts or sections that are meant. It has no visitor yet. */
static inline nq_inspect_request nq_verified_run_of(const nq_options *o)
{
    return (nq_inspect_request){.directory = o->directory,
                                .takes = NQ_TAKES_COUNT | NQ_TAKES_FOLDER,
                                .ranges = o->audit || o->other || o->sections.count ? NQ_NO_RANGES
                                          : o->so_far                               ? NQ_ANY_RANGES
                                                                                    : NQ_WHOLE_RANGES,
                                .parts = o->parts,
                                .only_own_parts = o->sample || o->audit, /* any others divide the recount */
                                .sections = o->sections};
}

static inline nq_recount_request nq_recount_request_of(const nq_options *o)
{
    return (nq_recount_request){.sample = o->sample,
                                .seed = o->seed,
                                .independent = o->independent,
                                .parts = o->parts,
                                .directory = o->audit,
                                .dry_run = o->dry_run};
}
