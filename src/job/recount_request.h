/* The request for a recount, and the manifest that it leads to. An audit that is resumed keeps its sample and seed, so
 * those need not be given again. */
#pragma once

#include "job/job.h"
#include "store/manifest.h"

typedef struct {
    uint64_t sample; /* how many records to draw; 0 for none, or for as many as the audit was begun with */
    uint64_t seed;   /* 0 for the audit's, or to have one chosen */
    bool independent;
    nq_parts parts;
    const char *directory; /* of the audit; NULL to keep nothing */
    bool dry_run;          /* only find the cost */
} nq_recount_request;

static inline bool nq_recount_is_wanted(const nq_recount_request *request)
{
    return request->sample || request->directory;
}

/* Finds the manifest of the recount of a run, and refuses a directory that holds anything else. Its seed is 0 if
 * one has yet to be chosen. It writes nothing. */
nq_status nq_audit_identify(const nq_job *job, const nq_manifest *run, const nq_recount_request *request,
                            nq_manifest *manifest, nq_error *err);
