/* What --events tells a script on stdout, each on a line of its own and at most once:
 *
 *   event: saved      the job has added a record to the run directory
 *   event: stopped    the time limit or SIGUSR1 has stopped it
 *   event: finished   it has done all that was asked, and has printed its result
 *
 * A launcher's exit code does not say these things: Open MPI 5 gives 0 when a node dies, and srun may give 75 when a
 * rank does. Nor can a script look them up, as a large run takes minutes to read. */
#pragma once

#include "base/error.h"
#include "os/stop.h"

/* Without this call, the others print nothing. */
void nq_events_enable(const nq_stop *stop);

/* Prints `saved`, if that has become true. Any thread may call these two. */
void nq_events_update(void);

/* Prints what is due for a job that ends so. */
void nq_events_end(nq_status status);
