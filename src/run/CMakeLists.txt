# Scheduling, compute threads and the run directory. No MPI.
add_library(nq_run STATIC
    audit.c directory.c files.c journal.c json.c ledger.c manifest.c memory_limit.c outcome.c pool.c ranges.c
    record.c repair.c sampler.c schedule.c shard.c shard_reader.c shard_writer.c signals.c text.c)
target_link_libraries(nq_run PUBLIC nq_core nq::jansson PRIVATE nq::zlib)
target_compile_definitions(nq_run PUBLIC NQ_HAVE_ZSTD=$<TARGET_EXISTS:nq::zstd>)
if(TARGET nq::zstd)
    target_link_libraries(nq_run PRIVATE nq::zstd)
endif()
