# Adds the kernels of the target CPU to a target. Only these files get instruction set flags, and
# src/core/kernels/dispatch.c tests for each flag before it lets one run.
function(nq_add_kernels target)
    target_sources(${target} PRIVATE kernels/portable.c)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
        set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
        set(avx512bw ${avx2} -mavx512f -mavx512bw)
        set(avx512 ${avx512bw} -mavx512bitalg)
        if(NQ_SANITIZE)
            file(STRINGS /proc/cpuinfo cpu_flags REGEX "^flags" LIMIT_COUNT 1)
        endif()
        foreach(kernel avx2 avx512bw avx512)
            if(NQ_SANITIZE STREQUAL thread) # it slows them tenfold, and the portable kernel has the same loops
                list(APPEND ${kernel} -fno-sanitize=thread)
            elseif(NQ_SANITIZE AND NOT cpu_flags MATCHES " ${kernel}") # half a minute each, for code that cannot run here
                list(APPEND ${kernel} -fno-sanitize=all)
            endif()
            target_sources(${target} PRIVATE kernels/${kernel}.c)
            set_source_files_properties(kernels/${kernel}.c PROPERTIES COMPILE_OPTIONS "${${kernel}}")
        endforeach()
    elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
        target_sources(${target} PRIVATE kernels/neon.c)
    endif()
endfunction()
