/* How this process was started, read from the environment alone. Nothing here calls MPI. */
#pragma once

#include "base/error.h"

enum { NQ_MAX_RANKS = 1 << 20, NQ_MAX_THREADS = 4096 /* of a rank */ };

typedef struct {
    bool by_mpi; /* by mpirun or by an srun that speaks PMI: the ranks can find each other */
    bool by_srun;
    int rank, tasks;
} nq_launch;

nq_launch nq_launch_detect(void);

/* Fails if several tasks were started but `ranks` of them know of each other, and each would count everything. */
nq_status nq_launch_check(nq_launch launch, int ranks, nq_error *err);

/* Compute threads for each rank when the user names no number. */
int nq_launch_threads(nq_launch launch, int cores);

/* Whether progress will reach a terminal. Under mpirun, stderr is a pipe whatever lies behind it. */
bool nq_launch_has_terminal(nq_launch launch);
