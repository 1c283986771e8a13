# The run directory: only this folder names, reads or writes its files. No MPI.
add_library(nq_store STATIC
    copier.c directory_info.c draw_file.c history.c job_facts.c job_log.c ledger.c loader.c manifest.c manifest_json.c
    number_list.c other_jobs.c overlaps.c own_file.c paths.c rank_table.c record_line.c recorder.c result.c
    result_json.c shard_damage.c store.c totals.c
    shards/marker.c shards/format.c shards/reader.c shards/writer.c)
target_link_libraries(nq_store PUBLIC nq_boards nq_schedule PRIVATE PkgConfig::zstd)
