# Finds the libraries that the program needs, and names in one error all that are missing or too old.
# Those of modules, Spack and conda are found through PKG_CONFIG_PATH or CMAKE_PREFIX_PATH.
# docs/install.md has the same versions.

set(missing "")

# nq_find(NAME MODULE DEBIAN_PACKAGE) makes the target PkgConfig::NAME.
macro(nq_find name module package)
    pkg_check_modules(${name} IMPORTED_TARGET ${module})
    if(NOT ${name}_FOUND)
        list(APPEND missing "${module} (${package})")
    endif()
endmacro()

find_package(PkgConfig)
if(NOT PKG_CONFIG_FOUND)
    list(APPEND missing "pkg-config (pkg-config)")
else()
    nq_find(hwloc hwloc>=2.0 libhwloc-dev)
    nq_find(jansson jansson libjansson-dev)
    nq_find(zlib zlib>=1.2.9 zlib1g-dev) # for crc32_z
    nq_find(zstd libzstd libzstd-dev)
    if(NQ_TESTS)
        nq_find(cunit cunit libcunit1-dev)
    endif()
endif()

if(NOT CMAKE_CROSSCOMPILING) # it runs a small program
    set(MPI_DETERMINE_LIBRARY_VERSION ON)
endif()
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
    list(APPEND missing "MPI (libopenmpi-dev openmpi-bin)")
endif()

if(missing)
    list(JOIN missing ", " missing)
    message(FATAL_ERROR "Missing or too old, with the Debian packages in brackets: ${missing}. "
                        "docs/install.md says how to get them without root.")
endif()

# conda has GNU's iconv beside the other libraries. Its header then hides that of the C library, unnoticed by FindIconv.
find_library(NQ_GNU_ICONV iconv HINTS ${jansson_LIBRARY_DIRS})
if(NQ_GNU_ICONV)
    set(Iconv_IS_BUILT_IN OFF)
    set(Iconv_LIBRARY "${NQ_GNU_ICONV}")
endif()
find_package(Iconv REQUIRED)

string(REGEX MATCH "^[^,\n]*" mpi_name "${MPI_C_LIBRARY_VERSION_STRING}")
string(REGEX REPLACE "[ \t]+" " " mpi_name "${mpi_name}")
message(STATUS "Using the MPI of ${MPI_C_COMPILER} (-DMPI_C_COMPILER=... chooses another): ${mpi_name}")
