/* Keeps rank 0's main thread free for the workers.
 *
 * Only the main thread may call MPI, and a worker gives the job up if that thread stops answering. So the job itself,
 * with its planning, reading and writing, runs on a second thread, and hands each round over to the main one. */
#pragma once

#include "mpi/master.h"

/* Runs the job to its end, attending to the workers meanwhile. A process may do this once.
 * It fails, and breaks the world, only if the job is stuck between rounds for longer than a disk may take. */
nq_status nq_main_thread_serve(const nq_patience *patience, void (*job)(void *context), void *context, nq_error *err);

/* nq_master_conduct for such a job to call. Any other caller must be the main thread, and conducts the round itself. */
nq_status nq_main_thread_conduct(const nq_round *round, double *cpu_s, nq_error *err);
