/* Sees that an abort really ends the job.
 *
 * Open MPI's mpirun answers an abort by waiting for every host to confirm it, which a silent host never does; it gives
 * up only when TCP does, after a quarter of an hour. */
#pragma once

/* If this rank's parent is mpirun, leaves a small process behind that kills it should it still be there after five
 * seconds. A rank on another host cannot reach mpirun, so it asks for that on stderr; jobs/mpirun.sh obliges. */
void nq_mpirun_killer_start(void);
