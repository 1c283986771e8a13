/* A job is one launch of the program. These are its settings, whatever it counts. run.h does the counting. */
#pragma once

#include "base/listener.h"
#include "base/text.h"
#include "os/allocation.h"
#include "os/stop.h"
#include "schedule/schedule.h"
#include "store/paths.h"

/* How far a round has come. */
typedef struct {
    nq_phrase label;
    double percent;      /* of the run, part, section or recount */
    uint64_t todo, left; /* how many units the round began with, and how many have no record yet */
    double share_done;   /* of the round. Like the percent, it goes by cost (core/method.h) */
    double elapsed_s;
} nq_progress;

typedef struct {
    nq_job_name name; /* which its files bear */
    const char *kernel;
    const char *mpi;  /* the library's name and version, for the job's log; may be NULL */
    int threads;      /* for each rank; 0 for its default */
    double silence_s; /* after which a rank is given up */
    nq_scheduling scheduling;
    nq_stop *stop;
    bool *warn_of_crowding;    /* as in nq_round */
    nq_allocation *allocation; /* if given, idle cores get a warning, after which it has no CPUs */

    nq_listener listener;
    /* If given, it is called with the listener's context several times a second, and with NULL when a round ends. */
    void (*show_progress)(void *context, const nq_progress *progress);
} nq_job;

/* The flag that cancels the long work of a job. */
static inline const atomic_bool *nq_job_cancel(const nq_job *job)
{
    return &job->stop->requested;
}
