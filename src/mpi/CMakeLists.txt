# Master, workers and their placement. The only code that sees MPI and hwloc.
add_library(nq_mpi STATIC
    engine.c hosts.c launch.c master.c topology.c watchdog.c worker.c world.c)
target_link_libraries(nq_mpi PUBLIC nq_run PRIVATE MPI::MPI_C nq::hwloc)
