/* Kills an mpirun that hangs after a rank has aborted the job.
 *
 * Open MPI's mpirun answers an abort by waiting for every host to confirm it. A host that has gone silent never does,
 * so mpirun would wait until TCP gives up, after a quarter of an hour. */
#pragma once

/* Call it just before aborting. If this rank's parent is mpirun, it forks a process that kills mpirun unless that ends
 * within five seconds. A rank on another host cannot reach mpirun, so it writes a request on stderr, and jobs/mpirun.sh
 * carries it out. */
void nq_mpirun_killer_start(void);
