/* Gathers what a job says of itself in its log (store/job_facts.h): when and where it ran, with which program and
 * hosts, and how it ended. A job has a log in each folder that it changes. */
#pragma once

#include "job/job.h"
#include "mpi/messages.h"
#include "store/job_log.h"

/* The work that a job added to a folder. */
typedef struct {
    uint64_t units;
    double cpu_s;
} nq_work;

/* Begins the log with the time, the program and the launch. */
nq_job_log *nq_provenance_begin(const nq_job *job, const char *folder);

/* Adds the hosts, with their CPUs and kernels. It does not wait for a disk. */
void nq_provenance_add_ranks(nq_job_log *log, const nq_rank_info *infos, int ranks);

/* Adds how the job's work in the folder ended, and closes the log. `err` is the cause of a failure. A log that could
 * not be written gets a warning. */
void nq_provenance_end(const nq_job *job, nq_job_log *log, nq_work work, nq_status status, const nq_error *err);
