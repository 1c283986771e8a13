/* How this process was started. Nothing here calls MPI. */
#pragma once

#include <stdbool.h>

#include "os/topology.h"

enum { NQ_MAX_RANKS = 1 << 20, NQ_MAX_THREADS = 4096 /* of a rank */ };

/* All zero but for one task: without a launcher, and in the shell of `srun --pty bash`. */
typedef struct {
    bool by_mpi; /* by mpirun or by an srun that speaks PMI: the tasks can find each other */
    bool by_srun;
    int task;  /* from 0 */
    int tasks; /* 0 if the launcher does not say */
} nq_launch;

nq_launch nq_launch_detect(void);

/* Compute threads for each rank when the user names no number. */
int nq_launch_threads(nq_launch launch, const nq_topology *topology);

/* Whether progress will reach a terminal. Under mpirun, stderr is a pipe whatever lies behind it. */
bool nq_launch_has_terminal(nq_launch launch);
