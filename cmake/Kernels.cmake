# Adds the kernels of the target CPU to a target. Only these files get instruction set flags, and
# src/core/kernels/dispatch.c tests for each flag before it lets one run.
function(nq_add_kernels target)
    set(kernels portable)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
        list(APPEND kernels avx2 avx512bw avx512)
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
        list(APPEND kernels neon)
    endif()
    set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
    set(avx512bw_flags ${avx2_flags} -mavx512f -mavx512bw)
    set(avx512_flags ${avx512bw_flags} -mavx512bitalg)

    foreach(kernel IN LISTS kernels)
        set(flags ${${kernel}_flags})
        if(NQ_SANITIZE STREQUAL thread AND kernel MATCHES avx)
            list(APPEND flags -fno-sanitize=thread) # it slows them tenfold, and the portable kernel has the same loops
        elseif(NQ_SANITIZE MATCHES address)
            list(APPEND flags -Og) # unrolled loops with checks in them take three times as long to compile
        endif()
        target_sources(${target} PRIVATE kernels/${kernel}.c)
        set_source_files_properties(kernels/${kernel}.c PROPERTIES COMPILE_OPTIONS "${flags}")
    endforeach()
endfunction()
