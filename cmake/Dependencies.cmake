# The libraries of the program, as targets nq::NAME. Modules, Spack and conda are found through CMAKE_PREFIX_PATH,
# CPATH and LIBRARY_PATH, or beside the MPI compiler. All that are missing are named at once.

set(missing "")
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
    list(APPEND missing "MPI (libopenmpi-dev openmpi-bin)")
endif()
get_filename_component(mpi_prefix "${MPI_C_COMPILER}/../.." ABSOLUTE)

function(nq_find_library name header library)
    find_path(NQ_${name}_INCLUDE_DIR ${header} PATHS "${mpi_prefix}/include" HINTS ENV CPATH ENV C_INCLUDE_PATH)
    find_library(NQ_${name}_LIBRARY ${library} PATHS "${mpi_prefix}/lib" HINTS ENV LIBRARY_PATH)
    if(NQ_${name}_INCLUDE_DIR AND NQ_${name}_LIBRARY)
        add_library(nq::${name} UNKNOWN IMPORTED)
        set_target_properties(nq::${name} PROPERTIES IMPORTED_LOCATION "${NQ_${name}_LIBRARY}"
                                                     INTERFACE_INCLUDE_DIRECTORIES "${NQ_${name}_INCLUDE_DIR}")
    elseif(ARGN)
        set(missing ${missing} "${name} (${ARGN})" PARENT_SCOPE)
    endif()
endfunction()

nq_find_library(hwloc hwloc.h hwloc libhwloc-dev)
nq_find_library(jansson jansson.h jansson libjansson-dev)
nq_find_library(zlib zlib.h z zlib1g-dev)
if(NQ_TESTS)
    nq_find_library(CUnit CUnit/Basic.h cunit libcunit1-dev)
endif()
option(NQ_ZSTD "Support zstd shards if the library is there" ON)
if(NQ_ZSTD)
    nq_find_library(zstd zstd.h zstd)
endif()

if(missing)
    list(JOIN missing ", " missing)
    message(FATAL_ERROR "Missing, with the Debian packages in brackets: ${missing}. "
                        "docs/install.md says how to get them without root.")
endif()
if(NOT TARGET nq::zstd)
    message(STATUS "Building without zstd: --solutions=zstd will be refused")
endif()
