#include "run/store/paths.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

nq_path nq_part_path(const char *directory, nq_part part)
{
    return part.index ? nq_path_of("%s/part-%04" PRIu32 "-of-%04" PRIu32, directory, part.index, part.count)
                      : nq_path_of("%s", directory);
}

nq_path nq_size_path(const char *directory, int n)
{
    return nq_path_of("%s/n-%02d", directory, n);
}

nq_path nq_manifest_path(const char *folder)
{
    return nq_path_of("%s/run.json", folder);
}

nq_path nq_lock_path(const char *folder)
{
    return nq_path_of("%s/lock", folder);
}

nq_path nq_pulse_path(const char *folder)
{
    return nq_path_of("%s/.pulse", folder);
}

nq_path nq_result_path(const char *folder)
{
    return nq_path_of("%s/result.json", folder);
}

nq_path nq_dropped_path(const char *folder)
{
    return nq_path_of("%s/dropped.txt", folder);
}

nq_path nq_draw_path(const char *folder)
{
    return nq_path_of("%s/draw.txt", folder);
}

nq_path nq_counts_path(const char *folder)
{
    return nq_path_of("%s/counts", folder);
}

nq_path nq_solutions_path(const char *folder)
{
    return nq_path_of("%s/solutions", folder);
}

nq_path nq_job_logs_path(const char *folder)
{
    return nq_path_of("%s/jobs", folder);
}

nq_path nq_job_log_path(const char *folder, const char *name)
{
    return nq_path_of("%s/%s", nq_job_logs_path(folder).text, name);
}

nq_path nq_job_log_name(const char *job)
{
    return nq_path_of("%s.jsonl", job);
}

nq_path nq_count_file_path(const char *folder, const char *name)
{
    return nq_path_of("%s/%s", nq_counts_path(folder).text, name);
}

nq_path nq_count_file_name(uint32_t rank)
{
    return nq_path_of("rank-%04" PRIu32 ".tsv", rank);
}

nq_path nq_shard_path(const char *folder, uint32_t rank, nq_shard_format format)
{
    return nq_path_of("%s/rank-%04" PRIu32 ".%s", nq_solutions_path(folder).text, rank, nq_shard_extension(format));
}

nq_path nq_beacon_path(const char *folder, uint64_t number)
{
    return nq_path_of("%s/.beacon-%" PRIu64, nq_solutions_path(folder).text, number);
}

/* The number that follows the first dash of a name, or 0. */
static uint64_t number_in(const char *name)
{
    const char *dash = strchr(name, '-');
    return dash ? strtoull(dash + 1, NULL, 10) : 0;
}

static bool ends_in(const char *path, const char *name)
{
    return !strcmp(strrchr(path, '/') + 1, name);
}

bool nq_size_name_parse(const char *name, int *n)
{
    *n = (int)number_in(name);
    return *n >= 0 && *n <= NQ_MAX_N && ends_in(nq_size_path("", *n).text, name);
}

bool nq_part_name_parse(const char *name, nq_part *part)
{
    const char *of = strstr(name, "of-");
    *part = (nq_part){(uint32_t)number_in(name), of ? (uint32_t)number_in(of) : 0};
    return part->index && part->index <= part->count && ends_in(nq_part_path("", *part).text, name);
}

bool nq_shard_name_parse(const char *name, nq_shard_format format, uint32_t *rank)
{
    *rank = (uint32_t)number_in(name);
    return ends_in(nq_shard_path("", *rank, format).text, name);
}

bool nq_beacon_name_parse(const char *name, uint64_t *number)
{
    *number = number_in(name);
    return ends_in(nq_beacon_path("", *number).text, name);
}

static bool is_file_of_kind(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return name[0] != '.' && dot && !strcmp(dot, extension);
}

bool nq_is_count_file_name(const char *name)
{
    return is_file_of_kind(name, ".tsv");
}

bool nq_is_job_log_name(const char *name)
{
    return is_file_of_kind(name, ".jsonl");
}

/* jobs/count.sh keeps a file of such a name while its job is being requeued. */
#define NQ_SCRIPT_PREFIX ".job-"

bool nq_is_early_name(const char *name)
{
    return !strncmp(name, NQ_TEMPORARY_PREFIX, strlen(NQ_TEMPORARY_PREFIX)) || ends_in(nq_lock_path("").text, name) ||
           !strncmp(name, NQ_SCRIPT_PREFIX, strlen(NQ_SCRIPT_PREFIX)) || !strcmp(name, "lost+found");
}
