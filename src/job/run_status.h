/* Gathers what `status` shows of a run or an audit, beyond its totals: the jobs at work, the progress of each part,
 * the slow hosts and the time that is left. */
#pragma once

#include "job/inspect.h"
#include "store/history.h"

typedef struct {
    nq_part part;
    uint64_t units, units_done;
    double percent; /* of its cost, like that of the run */
    bool finished, running;
} nq_part_progress;

typedef struct {
    char host[NQ_HOST_CHARS];
    nq_phrase complaint;
} nq_slow_host;

/* Starts zeroed. */
typedef struct {
    nq_history live;         /* the jobs that are at work */
    double left_s;           /* on as many threads as were last at work; negative if there is nothing to go by */
    nq_part_progress *parts; /* those that have units: of the run's main division first, and then of any others */
    size_t part_count, part_room;
    nq_slow_host *slow_hosts;
    size_t slow_count, slow_room;
} nq_run_status;

/* It must be freed even on failure. */
nq_status nq_run_status_find(const nq_inspection *run, nq_run_status *run_status, nq_error *err);
void nq_run_status_free(nq_run_status *run_status);
