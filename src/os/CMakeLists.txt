# What the operating system provides: files, clocks, signals, limits, CPUs and the launcher.
add_library(nq_os STATIC
    alarm.c allocation.c build.c cgroup.c helper.c files.c json.c launch.c locks.c memory_limit.c mpirun_killer.c
    parallel.c process.c signals.c stop.c topology.c watchdog.c)
target_link_libraries(nq_os PUBLIC nq_core PkgConfig::jansson PkgConfig::zlib PRIVATE PkgConfig::hwloc)

add_custom_target(nq_commit BYPRODUCTS commit.h VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DHEADER=${CMAKE_CURRENT_BINARY_DIR}/commit.h"
            -P "${PROJECT_SOURCE_DIR}/cmake/Commit.cmake")
add_dependencies(nq_os nq_commit)
string(REPLACE GNU GCC compiler "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
set_source_files_properties(build.c PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}"
                                               COMPILE_DEFINITIONS "NQ_COMPILER=\"${compiler}\"")
set_source_files_properties(memory_limit.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
