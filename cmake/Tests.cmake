# Registers a test with CTest: which builds have it, when it starts, and how many others may run beside it.
#
#   nq_add_test(NAME [LABELS LABEL...] COMMAND PROGRAM ARGUMENT... [PROPERTIES NAME VALUE...])
#
# A build without sanitizers has every test. A label says where else it runs:
#   quick     under the address and undefined-behaviour sanitizers, as NAME-address
#   threads   under the thread sanitizer, as NAME-thread
#   mpi       with other MPI libraries, in tests/other-toolchains.sh
#   system    nowhere: it needs Slurm, qemu or root, or takes long

# A test takes two of CTest's slots, or one if it mostly sleeps. So `ctest -j 6` runs at most three busy tests at once,
# which keeps two cores at work without starving any.
set(sleeping_tests slurm slurm-allocation slurm-faults faults waits hosts slurm-launch launch locks)

# These start first, in this order, so that none is left to run alone at the end.
set(longest_tests slurm slurm-faults slurm-allocation faults waits resume unit-failures kernels emulated outside
    hosts confirmation list sharing unit-methods unit-plain audit count plain python install slurm-launch launch
    large-units locks)

function(nq_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LABELS;COMMAND;PROPERTIES")
    set(slots 2)
    if(name IN_LIST sleeping_tests)
        set(slots 1)
    endif()
    list(REVERSE longest_tests)
    list(FIND longest_tests ${name} place) # -1 for all others
    math(EXPR cost "${place} + 2")         # CTest starts the highest first

    set(environment "NQ_BUILD=${PROJECT_BINARY_DIR}" "NQ_SANITIZE=${NQ_SANITIZE}")
    if(NQ_SANITIZE STREQUAL "thread" AND "threads" IN_LIST test_LABELS)
        string(APPEND name -thread)
        # Open MPI takes its own locks in varying order. And each process would sleep a second at its exit, as its
        # watchdog thread is still there.
        list(APPEND environment TSAN_OPTIONS=detect_deadlocks=0:atexit_sleep_ms=0)
    elseif(NQ_SANITIZE AND NOT NQ_SANITIZE STREQUAL "thread" AND "quick" IN_LIST test_LABELS)
        string(APPEND name -address)
    elseif(NQ_SANITIZE)
        return()
    endif()

    add_test(NAME ${name} COMMAND ${test_COMMAND})
    set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}" ENVIRONMENT "${environment}" PROCESSORS ${slots}
                                            COST ${cost} TIMEOUT 600 ${test_PROPERTIES})
endfunction()
