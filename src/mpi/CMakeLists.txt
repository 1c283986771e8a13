# Master and workers. The only code that sees MPI.
add_library(nq_mpi STATIC hosts.c master.c rank.c threads.c worker.c world.c)
target_link_libraries(nq_mpi PUBLIC nq_store PRIVATE MPI::MPI_C)
