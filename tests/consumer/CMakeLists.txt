# An outside project that builds the example against the library: an installed one, or with NQ_GIT_URL a fetched one.
cmake_minimum_required(VERSION 3.16)
project(consumer C)

if(NQ_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(nqueens GIT_REPOSITORY "${NQ_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(nqueens)
else()
    find_package(nqueens 1.0 REQUIRED)
endif()
add_executable(example ../../docs/example.c)
target_link_libraries(example PRIVATE nqueens::nqueens)
