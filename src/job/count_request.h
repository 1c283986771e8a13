/* The request for a count, and the runs that it means. What the request leaves open comes from the directory: with
 * `-o DIR` alone, that is the whole problem. Nothing here writes. */
#pragma once

#include "job/job.h"
#include "store/manifest.h"

typedef struct {
    const nq_board *boards; /* indexed by N; NULL to resume whatever the directory holds */
    int first_n, last_n;
    bool range; /* each N has a run directory of its own */
    nq_choices choices;
    nq_shard_format shards; /* NQ_SHARDS_NONE with choices.listed: the directory's, or else text */
    nq_parts parts;
    nq_number_list sections;
    const char *directory; /* NULL to keep nothing */
} nq_count_request;

typedef struct {
    uint64_t sizes; /* a bit for each N */
    bool range;
} nq_selection;

/* Finds the N that are meant. It checks each run of a range, so that a range is refused before any is counted. */
nq_status nq_request_select(const nq_job *job, const nq_count_request *request, nq_selection *chosen, nq_error *err);

/* Finds the run that is meant for one N in its own directory, which may be NULL, and refuses a directory that holds
 * anything else. `fresh` says whether the run is new; then its numbers of units are left for the plan to give. */
nq_status nq_request_identify(const nq_job *job, const nq_count_request *request, int n, const char *directory,
                              bool *fresh, nq_manifest *manifest, nq_error *err);
