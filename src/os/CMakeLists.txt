# What the operating system provides: files, clocks, signals, limits, CPUs and the launcher.
add_library(nq_os STATIC
    backstop.c cgroup.c errand.c files.c json.c launch.c locks.c memory_limit.c mpirun_killer.c process.c signals.c
    stop.c topology.c)
target_link_libraries(nq_os PUBLIC nq_core nq::jansson ZLIB::ZLIB PRIVATE nq::hwloc)
