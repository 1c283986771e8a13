# What the operating system provides: files, clocks, signals, limits, CPUs and the launcher.
add_library(nq_os STATIC files.c json.c launch.c locks.c memory_limit.c mpirun_killer.c signals.c topology.c)
target_link_libraries(nq_os PUBLIC nq_core nq::jansson nq::zlib PRIVATE nq::hwloc)
