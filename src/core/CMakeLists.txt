# libnqueens: src/base, the methods and kernels, and the public API. No MPI and no I/O.
add_library(nq_objects OBJECT
    ../base/buffer.c ../base/error.c ../base/listener.c ../base/name_index.c ../base/numbers.c ../base/text.c
    api.c board.c counter.c listing.c methods.c plan.c pool.c problem.c published.c solve.c team.c
    format1/format1.c format1/patterns.c
    independent/dark_rows.c independent/independent.c independent/numbering1.c independent/numbering2.c
    independent/recursion.c
    join/arena.c join/bins.c join/choice.c join/deal.c join/fold.c join/join.c join/layout.c join/matrix.c
    join/placements.c join/quarter.c join/slice.c join/spread.c join/tree.c
    kernels/dispatch.c
    plain/cost.c plain/group.c plain/plain.c plain/roles.c plain/row_sets.c
    prefix/edges.c prefix/lister.c prefix/prefix.c prefix/search.c prefix/units.c prefix/walk.c
    rotations/rotations.c
    split/arc.c split/cost.c split/families.c split/keys.c split/memory.c split/shapes.c split/split.c
    split/symmetry.c split/table_cache.c split/tables.c split/unit.c)
include("${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake")
nq_add_kernels(nq_objects)
set_target_properties(nq_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Otherwise an edit anywhere moves the hot loops within their cache lines, and their speed by a percent or two.
target_compile_options(nq_objects PRIVATE -falign-functions=64)
target_compile_definitions(nq_objects PRIVATE NQ_VERSION="${PROJECT_VERSION}")
target_include_directories(nq_objects PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(nq_objects PRIVATE Threads::Threads)

# Both kinds of library are made from those objects. BUILD_SHARED_LIBS says which of them is the target `nqueens`.
if(BUILD_SHARED_LIBS)
    set(static nqueens-static)
    set(shared nqueens)
else()
    set(static nqueens)
    set(shared nqueens-shared)
endif()
add_library(${static} STATIC $<TARGET_OBJECTS:nq_objects>)
add_library(${shared} SHARED $<TARGET_OBJECTS:nq_objects>)
add_library(nqueens::nqueens ALIAS nqueens)
foreach(library ${static} ${shared})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME nqueens)
    target_include_directories(${library}
        INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    target_link_libraries(${library} PRIVATE Threads::Threads)
endforeach()

# SOVERSION changes only if programs that are already linked would break.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(${shared} PROPERTIES SOVERSION 1 VERSION 1.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                                           LINK_DEPENDS "${exports}" LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_options(${shared} PRIVATE "LINKER:--version-script=${exports}")
set(NQ_LIBRARIES ${static} ${shared} PARENT_SCOPE)
set(NQ_SHARED_LIBRARY ${shared} PARENT_SCOPE)

# The static library with its inner headers, for the rest of this project.
add_library(nq_core INTERFACE)
target_include_directories(nq_core INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(nq_core INTERFACE ${static} Threads::Threads m)
