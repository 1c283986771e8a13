# The tests, and the programs that they and the benchmarks use. cmake/Tests.cmake explains the labels.
include("${PROJECT_SOURCE_DIR}/cmake/Tests.cmake")

add_library(nq_naive STATIC naive.c)
target_include_directories(nq_naive PUBLIC .)

add_library(nq_unit_checks STATIC kernels/expected.c kernels/harness.c kernels/split_units.c)
target_link_libraries(nq_unit_checks PUBLIC nq_core nq_naive)

add_executable(kernels-agree kernels/agree.c kernels/cells.c kernels/plain_split.c)
target_link_libraries(kernels-agree PRIVATE nq_unit_checks)
if(NQ_SANITIZE)
    nq_add_test(kernels LABELS quick COMMAND kernels-agree 14)
else()
    nq_add_test(kernels LABELS quick COMMAND kernels-agree 18)
endif()

add_executable(example ../docs/example.c)
target_link_libraries(example PRIVATE nqueens::nqueens)

if(NOT NQ_PROGRAM) # a cross build for qemu
    return()
endif()

add_executable(large-units kernels/large.c)
target_link_libraries(large-units PRIVATE nq_unit_checks)
nq_add_test(large-units COMMAND large-units 24 28 0)

include(CheckIncludeFile)
check_include_file(simde/simde-common.h NQ_HAVE_SIMDE)
if(NQ_HAVE_SIMDE AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT NQ_SANITIZE)
    target_sources(kernels-agree PRIVATE kernels/simde.c)
    set_source_files_properties(kernels/simde.c PROPERTIES COMPILE_OPTIONS "-O1;-mavx2;-Wno-psabi")
    nq_add_test(kernels-simde COMMAND kernels-agree 15 simde PROPERTIES SKIP_RETURN_CODE 77)
endif()

set(suites api campaigns checker draw effort forecast input joins ledger listing manifest memory methods plain portions
    published schedule spellings stopping teams)
set(suites_with_threads api ledger listing stopping teams)
add_executable(unit-tests unit/main.c unit/jobs.c unit/speller.c)
include(CheckSymbolExists)
check_symbol_exists(SECCOMP_USER_NOTIF_FLAG_CONTINUE linux/seccomp.h NQ_HAVE_SECCOMP_NOTIFY)
if(NQ_HAVE_SECCOMP_NOTIFY)
    target_sources(unit-tests PRIVATE unit/failures.c unit/saboteur.c)
    set_source_files_properties(unit/saboteur.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
    # In memory, as it syncs thousands of files.
    nq_add_test(unit-failures LABELS quick COMMAND env TMPDIR=/dev/shm $<TARGET_FILE:unit-tests> failures)
else()
    message(STATUS "Leaving out the test unit-failures, which needs the headers of Linux 5.5")
endif()
target_compile_definitions(unit-tests PRIVATE _XOPEN_SOURCE=700 NQ_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(unit-tests PRIVATE nq_cli nq_naive PkgConfig::cunit)
foreach(suite IN LISTS suites)
    target_sources(unit-tests PRIVATE unit/${suite}.c)
    set(labels quick)
    if(suite IN_LIST suites_with_threads)
        list(APPEND labels threads)
    endif()
    nq_add_test(unit-${suite} LABELS ${labels} COMMAND unit-tests ${suite})
endforeach()

add_executable(nqueens-rigged rigged.c leaks.c ../src/cli/main.c)
target_link_libraries(nqueens-rigged PRIVATE nq_cli)
foreach(function nq_counter_seek nq_counter_step nq_counter_run nq_needs_of nq_deal_lanes nq_row_weight
                 nq_write_all nq_lock_take nq_plan_create fdatasync fflush fopen)
    target_link_options(nqueens-rigged PRIVATE -Wl,--wrap=${function})
endforeach()

if(NQ_SANITIZE)
    target_sources(nqueens-mpi PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/leaks.c")
endif()

add_library(nq_model STATIC bench/model.c)
target_link_libraries(nq_model PUBLIC nq_job)
foreach(helper simulate campaign fabricate)
    add_executable(${helper} bench/${helper}.c)
    target_link_libraries(${helper} PRIVATE nq_model)
endforeach()

add_executable(layer-costs bench/layer_costs.c)
target_link_libraries(layer-costs PRIVATE nq_model)

add_executable(units bench/units.c)
target_link_libraries(units PRIVATE nq_core)

add_executable(textbook bench/textbook.c)
nq_add_test(textbook COMMAND textbook 11 PROPERTIES PASS_REGULAR_EXPRESSION "^2680\n$")

add_executable(colorsplit colorsplit.c)
target_link_libraries(colorsplit PRIVATE nq_core)

find_program(NQ_BATS bats REQUIRED)
function(nq_add_bats labels)
    foreach(name IN LISTS ARGN)
        nq_add_test(${name} LABELS ${labels}
                    COMMAND "${NQ_BATS}" --print-output-on-failure --timing "${CMAKE_CURRENT_SOURCE_DIR}/cli/${name}.bats")
    endforeach()
endfunction()
nq_add_bats("quick;threads;mpi" count resume list verify mishaps sharing)
nq_add_bats("quick;threads" audit estimate)
nq_add_bats(quick report merge)
nq_add_bats("" boards check python)
nq_add_bats(mpi balance formats sections plain usage directory faults waits launch locks slurm-launch)
nq_add_bats(system outside emulated hosts slurm slurm-allocation slurm-faults confirmation install)
