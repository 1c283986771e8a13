/* The name of everything in a run directory, as docs/run-directory.md specifies it. No other file builds such a
 * path.
 *
 * A folder is where a job keeps its files. It is either the run's own directory, called the top, or that of one
 * part, such as part-0003-of-0016. */
#pragma once

#include "os/files.h"
#include "schedule/ranges.h"
#include "store/shards/format.h"

/* "20261231-114725-786828-5f0c93ae": the date and time in UTC, and random digits. No other job anywhere has it. */
typedef struct {
    char text[40];
} nq_job_name;

nq_job_name nq_job_name_create(void);

/* Of the job with that name, for its schedule. */
uint64_t nq_job_seed(const char *job);

/* That of the job whose count file, shard or log has this name. It is empty for rank-0007.tsv, as formats 1 and 2 have.
 */
nq_job_name nq_job_in_name(const char *name);

enum { NQ_MAX_COUNT_FILES = 64 }; /* of one job in one folder */

/* The run directory of one N in a range's directory. */
nq_path nq_size_path(const char *directory, int n);
/* The folder of one part, or for index 0 the directory itself. */
nq_path nq_part_path(const char *directory, nq_part part);

nq_path nq_manifest_path(const char *folder);
nq_path nq_lock_path(const char *folder);
nq_path nq_result_path(const char *folder);
nq_path nq_withdrawn_result_path(const char *folder, const char *mark);
nq_path nq_draws_path(const char *folder);
nq_path nq_draw_path(const char *folder, const char *name);
nq_path nq_draw_name(const char *job);
nq_path nq_format_2_draw_path(const char *folder);
nq_path nq_counts_path(const char *folder);
nq_path nq_solutions_path(const char *folder);
nq_path nq_job_logs_path(const char *folder);
nq_path nq_job_log_path(const char *folder, const char *name);
nq_path nq_job_log_name(const char *job);

/* A count file may have any name that nq_is_count_file_name accepts. A job names it for its first rank. */
nq_path nq_count_file_path(const char *folder, const char *name);
nq_path nq_count_file_name(uint32_t rank, const char *job);
nq_path nq_shard_path(const char *folder, uint32_t rank, const char *job, nq_shard_format format);

/* The name or path that a file has while its job runs (own_file.h), and its final one. */
nq_path nq_open_name(const char *closed);
nq_path nq_closed_name(const char *name);
bool nq_is_open_name(const char *name);

/* What a file is called beside another of the same name, but with other contents. */
nq_path nq_name_with_crc(const char *name, uint32_t crc);

/* See nq_marker. */
nq_path nq_marker_path(const char *folder, uint64_t number);

/* Each takes an entry of a directory, and is false unless that is exactly what the function above would name. */
bool nq_size_name_parse(const char *name, int *n);
bool nq_part_name_parse(const char *name, nq_part *part);
bool nq_shard_name_parse(const char *name, nq_shard_format format, uint32_t *rank);
bool nq_marker_name_parse(const char *name, uint64_t *number);

bool nq_is_count_file_name(const char *name);
bool nq_is_job_log_name(const char *name);
bool nq_is_draw_name(const char *name);

/* The first rank of a count file, by its name. */
uint32_t nq_rank_in_name(const char *name);

/* Whether an entry may be in a directory before its run.json is. */
bool nq_is_early_name(const char *name);
