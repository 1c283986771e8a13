/* The name of everything in a run directory, which docs/run-directory.md specifies. No other file builds a path in one.
 *
 * A folder is where a job keeps its files: the directory of an undivided run, or that of one part. A divided run's
 * own directory is the top folder, which holds the parts' folders and no records. */
#pragma once

#include "os/files.h"
#include "run/shards/format.h"
#include "run/work/ranges.h"

/* The run directory of one N in a range's directory. */
nq_path nq_size_path(const char *directory, int n);
/* The folder of one part, or for index 0 the directory itself. */
nq_path nq_part_path(const char *directory, nq_part part);

nq_path nq_manifest_path(const char *folder);
nq_path nq_lock_path(const char *folder);
nq_path nq_pulse_path(const char *folder);
nq_path nq_result_path(const char *folder);
nq_path nq_dropped_path(const char *folder);
nq_path nq_draw_path(const char *folder);
nq_path nq_counts_path(const char *folder);
nq_path nq_solutions_path(const char *folder);
nq_path nq_job_logs_path(const char *folder);
nq_path nq_job_log_path(const char *folder, const char *name);
nq_path nq_job_log_name(const char *job);

/* A count file may have any name that nq_is_count_file_name accepts. A job gives it its rank's. */
nq_path nq_count_file_path(const char *folder, const char *name);
nq_path nq_count_file_name(uint32_t rank);
nq_path nq_shard_path(const char *folder, uint32_t rank, nq_shard_format format);
/* See nq_beacon. */
nq_path nq_beacon_path(const char *folder, uint64_t number);

/* Each takes an entry of a directory, and is false unless that is exactly what the function above would name. */
bool nq_size_name_parse(const char *name, int *n);
bool nq_part_name_parse(const char *name, nq_part *part);
bool nq_shard_name_parse(const char *name, nq_shard_format format, uint32_t *rank);
bool nq_beacon_name_parse(const char *name, uint64_t *number);

bool nq_is_count_file_name(const char *name);
bool nq_is_job_log_name(const char *name);

/* Whether an entry may be in a directory before its run.json is. */
bool nq_is_early_name(const char *name);
