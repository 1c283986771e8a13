#include "os/allocation.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/numbers.h"

typedef struct {
    int nodes, cpus, least_on_a_node;
} job_size;

/* Slurm writes the CPUs of a job's nodes as 72(x2),36. */
static job_size read_job_size(void)
{
    enum { MOST_ON_A_NODE = UINT16_MAX };
    const char *text = getenv("SLURM_JOB_CPUS_PER_NODE");
    job_size job = {.least_on_a_node = INT_MAX};
    for (uint64_t cpus; text && nq_take_number(&text, 10, MOST_ON_A_NODE, &cpus); text += strspn(text, "),")) {
        uint64_t nodes = 1;
        if (!strncmp(text, "(x", 2)) {
            text += 2;
            nq_take_number(&text, 10, NQ_MAX_RANKS, &nodes);
        }
        job.nodes += (int)nodes;
        job.cpus = (int)NQ_MIN(job.cpus + cpus * nodes, INT_MAX);
        job.least_on_a_node = NQ_MIN(job.least_on_a_node, (int)cpus);
    }
    return job;
}

/* A step of srun that takes only some of the job's nodes, or some of their CPUs, leaves the rest to other steps. */
static int cpus_of_launch(nq_launch launch, nq_neighbours neighbours)
{
    job_size job = read_job_size();
    if (neighbours == NQ_HAS_NEIGHBOURS || !job.nodes)
        return 0;
    if (neighbours == NQ_HAS_NO_NEIGHBOURS || !launch.by_srun ||
        (NQ_NUMBER_IN("SLURM_STEP_NUM_NODES") == job.nodes &&
         NQ_NUMBER_IN("SLURM_CPUS_ON_NODE") >= job.least_on_a_node))
        return job.cpus;
    int64_t asked = (int64_t)launch.tasks * NQ_MAX(NQ_NUMBER_IN("SLURM_CPUS_PER_TASK"), 1);
    return (int)NQ_MIN(asked, job.cpus);
}

nq_allocation nq_allocation_read(nq_launch launch, nq_neighbours neighbours)
{
    return (nq_allocation){cpus_of_launch(launch, neighbours), NQ_NUMBER_IN("SLURM_THREADS_PER_CORE") == 1, nq_now_s()};
}
