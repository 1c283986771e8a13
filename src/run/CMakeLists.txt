# Shards, the work of compute threads, and the run directory. No MPI.
add_library(nq_run STATIC
    shards/format.c shards/reader.c shards/writer.c
    work/crew.c work/effort.c work/forecast.c work/leases.c work/portions.c work/ranges.c work/samples.c
    work/schedule.c
    store/beacon.c store/checks.c store/choice.c store/comparison.c store/copier.c store/cover.c store/damage.c
    store/draw.c store/draw_file.c store/history.c store/job_log.c store/ledger.c store/line.c store/loader.c
    store/manifest.c store/neighbours.c store/own_file.c store/paths.c store/rank_table.c store/recorder.c
    store/result.c store/sections.c store/store.c store/survey.c store/totals.c store/traits.c)
target_link_libraries(nq_run PUBLIC nq_boards)
target_compile_definitions(nq_run PUBLIC NQ_HAVE_ZSTD=$<TARGET_EXISTS:nq::zstd>)
if(TARGET nq::zstd)
    target_link_libraries(nq_run PRIVATE nq::zstd)
endif()
