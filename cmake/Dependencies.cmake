# The libraries of the program, as targets. Modules, Spack and conda are found through CMAKE_PREFIX_PATH,
# CPATH and LIBRARY_PATH, or beside the MPI compiler. All that are missing or too old are named at once.
# docs/install.md has the same versions.

set(missing "")
set(too_old "")
if(NOT CMAKE_CROSSCOMPILING) # it runs a small program
    set(MPI_DETERMINE_LIBRARY_VERSION ON)
endif()
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
    list(APPEND missing "MPI (libopenmpi-dev openmpi-bin)")
endif()
get_filename_component(mpi_prefix "${MPI_C_COMPILER}/../.." ABSOLUTE)
file(TO_CMAKE_PATH "$ENV{CPATH}:$ENV{C_INCLUDE_PATH}" module_includes)
file(TO_CMAKE_PATH "$ENV{LIBRARY_PATH}" module_libraries)
list(APPEND CMAKE_INCLUDE_PATH ${module_includes})
list(APPEND CMAKE_LIBRARY_PATH ${module_libraries})
list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${mpi_prefix}")

# For a library that CMake has no module for.
function(nq_find_library name header library)
    find_path(NQ_${name}_INCLUDE_DIR ${header})
    find_library(NQ_${name}_LIBRARY ${library})
    if(NQ_${name}_INCLUDE_DIR AND NQ_${name}_LIBRARY)
        add_library(nq::${name} UNKNOWN IMPORTED)
        set_target_properties(nq::${name} PROPERTIES IMPORTED_LOCATION "${NQ_${name}_LIBRARY}"
                                                     INTERFACE_INCLUDE_DIRECTORIES "${NQ_${name}_INCLUDE_DIR}")
    elseif(ARGN)
        set(missing ${missing} "${name} (${ARGN})" PARENT_SCOPE)
    endif()
endfunction()

# The cache forgets a library that is too old, so that the next run finds the one that was loaded meanwhile.
function(nq_require_version name version least include_variable library_variable)
    if(version VERSION_LESS least)
        set(too_old "${too_old}${name} ${version} in ${${include_variable}} is too old: this needs ${name} ${least} or later. "
            PARENT_SCOPE)
        unset(${include_variable} CACHE)
        unset(${library_variable} CACHE)
    endif()
endfunction()

nq_find_library(hwloc hwloc.h hwloc libhwloc-dev)
if(TARGET nq::hwloc) # its header has the version as 0xMMMMmmpp
    file(STRINGS "${NQ_hwloc_INCLUDE_DIR}/hwloc.h" define REGEX "^#define HWLOC_API_VERSION ")
    string(REGEX MATCH "0x[0-9a-f]+" number "${define}")
    math(EXPR major "${number} >> 16")
    math(EXPR minor "(${number} >> 8) & 255")
    nq_require_version(hwloc ${major}.${minor} 2.0 NQ_hwloc_INCLUDE_DIR NQ_hwloc_LIBRARY)
endif()
nq_find_library(jansson jansson.h jansson libjansson-dev)
find_package(ZLIB QUIET)
if(ZLIB_FOUND)
    nq_require_version(zlib "${ZLIB_VERSION_STRING}" 1.2.9 ZLIB_INCLUDE_DIR ZLIB_LIBRARY_RELEASE) # for crc32_z
else()
    list(APPEND missing "zlib (zlib1g-dev)")
endif()
# The C library has iconv. But conda and Spack bring another with hwloc, whose header then comes first.
nq_find_library(iconv iconv.h iconv)
if(NQ_TESTS)
    nq_find_library(CUnit CUnit/Basic.h cunit libcunit1-dev)
endif()
option(NQ_ZSTD "Support zstd shards if the library is there" ON)
if(NQ_ZSTD)
    nq_find_library(zstd zstd.h zstd)
endif()

if(missing)
    list(JOIN missing ", " missing)
    set(missing "Missing, with the Debian packages in brackets: ${missing}. ")
endif()
if(missing OR too_old)
    message(FATAL_ERROR "${missing}${too_old}docs/install.md says how to get them without root.")
endif()
string(REGEX MATCH "^[^,\n]*" mpi_name "${MPI_C_LIBRARY_VERSION_STRING}")
string(REGEX REPLACE "[ \t]+" " " mpi_name "${mpi_name}")
message(STATUS "Using the MPI of ${MPI_C_COMPILER} (-DMPI_C_COMPILER=... chooses another): ${mpi_name}")
if(NOT TARGET nq::zstd)
    message(STATUS "Building without zstd: --solutions=zstd will be refused")
endif()
