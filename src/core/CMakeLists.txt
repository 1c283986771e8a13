# libnqueens: src/base, the methods and kernels, and the public API. No MPI and no I/O.
add_library(nqueens STATIC
    ../base/buffer.c ../base/error.c ../base/listener.c ../base/numbers.c ../base/text.c
    api.c board.c counter.c methods.c plan.c problem.c published.c solve.c team.c
    format1/format1.c format1/patterns.c
    independent/dark_rows.c independent/independent.c independent/numbering1.c independent/numbering2.c
    independent/recursion.c
    join/bins.c join/deal.c join/fold.c join/join.c join/layout.c join/matrix.c join/placements.c join/quarter.c
    join/slice.c join/spread.c join/stock.c join/tree.c
    kernels/dispatch.c
    plain/cost.c plain/group.c plain/plain.c plain/roles.c plain/row_sets.c
    prefix/edges.c prefix/lister.c prefix/prefix.c prefix/search.c prefix/units.c prefix/walk.c
    rotations/rotations.c
    split/arc.c split/families.c split/keys.c split/memory.c split/shapes.c split/shelf.c split/split.c
    split/symmetry.c split/tables.c split/unit.c)
add_library(nqueens::nqueens ALIAS nqueens)
include("${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake")
nq_add_kernels(nqueens)
set_target_properties(nqueens PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(nqueens PRIVATE NQ_VERSION="${PROJECT_VERSION}")
target_include_directories(nqueens
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(nqueens PRIVATE Threads::Threads)

# The same with its inner headers, for the rest of this project.
add_library(nq_core INTERFACE)
target_include_directories(nq_core INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(nq_core INTERFACE nqueens Threads::Threads m)
