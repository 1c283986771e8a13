/* Makes sure that all ranks write their shards to the same folder.
 *
 * A rank that found a directory of the same name on a disk of its own would write solutions that nobody ever reads.
 * So rank 0 first puts a marker in the folder, an empty file with a fresh name, and each rank looks for that. */
#pragma once

#include "store/paths.h"
#include "store/shards/writer.h"

/* Holds no pointer, so it can be sent to another rank. */
typedef struct {
    nq_path folder; /* absolute */
    nq_job_name job;
    nq_shard_format format;
    uint64_t number; /* 0 while there is no marker */
} nq_marker;

/* The caller holds the folder's lock. */
nq_status nq_marker_place(nq_marker *marker, const char *folder, nq_job_name job, nq_shard_format format,
                          nq_error *err);
void nq_marker_remove(nq_marker *marker);

/* Creates a rank's shard, provided that this process sees the marker. */
nq_status nq_marker_open_shard(const nq_marker *marker, uint32_t rank, nq_shard **shard, nq_error *err);
