# Refuses a compiler that is too old for the kernels' vector code. docs/install.md has the same versions.
function(nq_require_compiler id name least)
    if(CMAKE_C_COMPILER_ID STREQUAL id AND CMAKE_C_COMPILER_VERSION VERSION_LESS least)
        message(FATAL_ERROR "${name} ${CMAKE_C_COMPILER_VERSION} (${CMAKE_C_COMPILER}) is too old: this needs ${name} "
                            "${least} or later. Load a newer one, and set CC to it for a new build directory.")
    endif()
endfunction()

nq_require_compiler(GNU GCC 8.5)
nq_require_compiler(Clang Clang 13) # older ones ignore the pragma that unrolls the kernels' loops
