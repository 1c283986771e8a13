#include "store/paths.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "os/crc.h"

static const char OPEN[] = "-open";

nq_job_name nq_job_name_create(void)
{
    struct timespec now = nq_timespec(nq_unix_time_s());
    uint32_t digits = (uint32_t)getpid();
    syscall(SYS_getrandom, &digits, sizeof digits, 0);
    nq_job_name name;
    size_t length = strftime(name.text, sizeof name.text, "%Y%m%d-%H%M%S", gmtime_r(&now.tv_sec, &(struct tm){0}));
    snprintf(name.text + length, sizeof name.text - length, "-%06d-%08" PRIx32, (int)(now.tv_nsec / 1000 % 1000000),
             digits);
    return name;
}

uint64_t nq_job_seed(const char *job)
{
    return nq_crc(0, job, strlen(job));
}

nq_job_name nq_job_in_name(const char *name)
{
    enum { DATE_DIGITS = 8 };
    nq_job_name job = {""};
    if (!strchr(name, '.'))
        return job;
    nq_path closed = nq_closed_name(name);
    const char *at = strncmp(name, "rank-", strlen("rank-")) ? closed.text : strchr(closed.text, '.') + 1;
    size_t length = strcspn(at, ".");
    if (strspn(at, "0123456789") == DATE_DIGITS && at[DATE_DIGITS] == '-' && length < sizeof job.text)
        memcpy(job.text, at, length);
    return job;
}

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

nq_path nq_result_path(const char *folder)
{
    return nq_path_of("%s/result.json", folder);
}

nq_path nq_withdrawn_result_path(const char *folder, const char *mark)
{
    return nq_path_of("%s/result.withdrawn-%s.json", folder, mark);
}

nq_path nq_draws_path(const char *folder)
{
    return nq_path_of("%s/draws", folder);
}

nq_path nq_draw_path(const char *folder, const char *name)
{
    return nq_path_of("%s/%s", nq_draws_path(folder).text, name);
}

nq_path nq_draw_name(const char *job)
{
    return nq_path_of("%s.txt", job);
}

nq_path nq_format_2_draw_path(const char *folder)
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

static nq_path rank_file_name(uint32_t rank, const char *job, const char *extension)
{
    return nq_path_of("rank-%04" PRIu32 "%s%s.%s", rank, *job ? "." : "", job, extension);
}

nq_path nq_count_file_name(uint32_t rank, const char *job)
{
    return rank_file_name(rank, job, "tsv");
}

nq_path nq_shard_path(const char *folder, uint32_t rank, const char *job, nq_shard_format format)
{
    return nq_path_of("%s/%s", nq_solutions_path(folder).text,
                      rank_file_name(rank, job, nq_shard_extension(format)).text);
}

/* How long a name is without its extension, which all of these have. */
static int stem_length(const char *name)
{
    return (int)(strrchr(name, '.') - name);
}

bool nq_is_open_name(const char *name)
{
    int length = stem_length(name) - (int)strlen(OPEN);
    return length > 0 && !strncmp(name + length, OPEN, strlen(OPEN));
}

nq_path nq_open_name(const char *closed)
{
    return nq_path_of("%.*s%s%s", stem_length(closed), closed, OPEN, strrchr(closed, '.'));
}

nq_path nq_closed_name(const char *name)
{
    int length = stem_length(name) - (nq_is_open_name(name) ? (int)strlen(OPEN) : 0);
    return nq_path_of("%.*s%s", length, name, strrchr(name, '.'));
}

nq_path nq_name_with_crc(const char *name, uint32_t crc)
{
    return nq_path_of("%.*s.%08" PRIx32 "%s", stem_length(name), name, crc, strrchr(name, '.'));
}

nq_path nq_marker_path(const char *folder, uint64_t number)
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
    return ends_in(nq_shard_path("", *rank, nq_job_in_name(name).text, format).text, name);
}

bool nq_marker_name_parse(const char *name, uint64_t *number)
{
    *number = number_in(name);
    return ends_in(nq_marker_path("", *number).text, name);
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

bool nq_is_draw_name(const char *name)
{
    return is_file_of_kind(name, ".txt");
}

uint32_t nq_rank_in_name(const char *name)
{
    return (uint32_t)number_in(name);
}

/* jobs/slurm-resume.sh keeps a file of such a name while its job is being requeued. */
#define NQ_SCRIPT_PREFIX ".job-"

bool nq_is_early_name(const char *name)
{
    return !strncmp(name, NQ_TEMPORARY_PREFIX, strlen(NQ_TEMPORARY_PREFIX)) || ends_in(nq_lock_path("").text, name) ||
           !strncmp(name, NQ_SCRIPT_PREFIX, strlen(NQ_SCRIPT_PREFIX)) || !strcmp(name, "lost+found");
}
