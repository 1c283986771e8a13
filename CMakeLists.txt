cmake_minimum_required(VERSION 3.16)
project(nqueens-mpi VERSION 1.0.0 LANGUAGES C DESCRIPTION "Counts and lists N-Queens solutions, on a laptop or a cluster")

# Another project that takes this one in gets the library alone, which needs no MPI.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(NQ_WERROR "Treat warnings as errors" OFF)
set(NQ_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(top_level)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions(_DEFAULT_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    add_compile_options(-O3) # the kernels are useless without it, and the outer project has expressed no wish
endif()
if(NQ_WERROR)
    add_compile_options(-Werror)
endif()
if(NQ_SANITIZE)
    add_compile_options(-g -fno-omit-frame-pointer -fsanitize=${NQ_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${NQ_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
add_subdirectory(src/core)
