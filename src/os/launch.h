/* Tells how this process was started: alone, by mpirun or by srun, and as which of how many tasks.
 *
 * The answer decides whether MPI is started at all, so it comes from the variables that launchers set, and not from
 * MPI. */
#pragma once

#include <stdbool.h>

#include "os/topology.h"

enum { NQ_MAX_RANKS = 1 << 20, NQ_MAX_THREADS = 4096 /* of a rank */ };

/* Without a launcher, and in the shell of `srun --pty bash`, `tasks` is 1 and the rest is zero. */
typedef struct {
    bool by_mpi; /* by mpirun or by an srun that speaks PMI: the tasks can find each other */
    bool by_srun;
    int task;  /* from 0 */
    int tasks; /* 0 if the launcher does not say */
} nq_launch;

nq_launch nq_launch_detect(void);

/* Compute threads for each rank when the user names no number. */
int nq_launch_threads(nq_launch launch, const nq_topology *topology);

/* Whether progress will reach a terminal. Under mpirun our own stderr is a pipe, so it is mpirun's that counts. */
bool nq_launch_has_terminal(nq_launch launch);

/* The value of the first of these environment variables that holds a number, or -1. */
#define NQ_NUMBER_IN(...) nq_first_number((const char *const[]){__VA_ARGS__, NULL})
int nq_first_number(const char *const *names);
