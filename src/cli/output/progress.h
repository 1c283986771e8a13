/* Shows a long job's progress on stderr: a bar on a terminal, and in a log a line now and then. */
#pragma once

#include "cli/options.h"

typedef struct {
    char label[64];
    uint64_t units, todo; /* of the run, and of those, what this job began with */
    bool quiet, terminal;
    bool warn_unkept; /* still to say that nothing is saved, should the job prove long */
    double began_s, next_s;
} nq_progress;

nq_progress nq_progress_begin(const nq_options *options, const char *label, uint64_t units, uint64_t todo);
void nq_progress_show(nq_progress *progress, uint64_t units_left);
void nq_progress_end(void);
