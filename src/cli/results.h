/* What `check` and `estimate` hand to their printers. The other commands get such a struct from src/job. */
#pragma once

#include "boards/completeness.h"
#include "boards/reader.h"
#include "job/cluster.h"
#include "job/estimate.h"

typedef struct {
    nq_checker checker;
    nq_other_lines others;
    size_t shown_twice; /* solutions that came again in another notation */
    nq_completeness list;
    nq_phrase first_missing; /* its columns, if the list has one */
} nq_check_result;

typedef struct {
    const nq_manifest *manifest;
    const char *directory; /* if it is of what is left of a run */
    nq_estimate estimate;
    int64_t cores; /* that the wall time is for */
    int threads;   /* of each rank */
    uint64_t rank_bytes;
    double wall_s;
    bool is_worth_narrowing; /* more samples would give a margin that is usefully narrower */

    /* With the options for nodes. */
    nq_cluster cluster;
    nq_fit fit;
    char *sbatch_line;
} nq_estimate_result;
