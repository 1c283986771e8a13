/* The CPUs that Slurm has set aside for this launch, so that a job can tell if it leaves most of them idle. */
#pragma once

#include "os/launch.h"

/* Whether other work runs beside this launch in its allocation, as in a task farm. */
typedef enum { NQ_HAS_NO_NEIGHBOURS, NQ_MAY_HAVE_NEIGHBOURS, NQ_HAS_NEIGHBOURS } nq_neighbours;

typedef struct {
    int cpus;       /* on all nodes; 0 without Slurm, or if they are shared with neighbours */
    bool are_cores; /* by --threads-per-core=1; otherwise they may be hardware threads */
    double since_s; /* on nq_now_s */
} nq_allocation;

nq_allocation nq_allocation_read(nq_launch launch, nq_neighbours neighbours);
