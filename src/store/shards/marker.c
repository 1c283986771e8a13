#include "store/shards/marker.h"

#include <errno.h>
#include <stdlib.h>

#include "base/clock.h"

/* A job that was killed leaves its marker behind. */
static nq_status remove_old_marker(const char *name, void *context, nq_error *err)
{
    const char *folder = ((const nq_marker *)context)->folder.text;
    uint64_t number;
    return nq_marker_name_parse(name, &number) ? nq_remove(nq_marker_path(folder, number).text, err) : NQ_OK;
}

nq_status nq_marker_place(nq_marker *marker, const char *folder, nq_job_name job, nq_shard_format format, nq_error *err)
{
    *marker = (nq_marker){.job = job, .format = format};
    NQ_TRY(nq_make_directories(nq_solutions_path(folder).text, err));
    if (!realpath(folder, marker->folder.text))
        return nq_fail_errno(err, "cannot resolve %s", folder);
    NQ_TRY(nq_each_entry(nq_solutions_path(folder).text, remove_old_marker, marker, err));
    marker->number = (uint64_t)(nq_unix_time_s() * 1e6);
    return nq_append(nq_marker_path(folder, marker->number).text, NULL, 0, false, err);
}

void nq_marker_remove(nq_marker *marker)
{
    if (marker->number) /* one that stays behind does no harm */
        nq_remove(nq_marker_path(marker->folder.text, marker->number).text, NULL);
    marker->number = 0;
}

nq_status nq_marker_open_shard(const nq_marker *marker, uint32_t rank, nq_shard **shard, nq_error *err)
{
    const char *folder = marker->folder.text;
    nq_file_facts facts;
    NQ_TRY(nq_examine(nq_marker_path(folder, marker->number).text, &facts, err));
    if (!facts.exists)
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot see %s; --solutions needs a file system that all ranks share",
                       nq_solutions_path(folder).text);
    return nq_shard_open(shard, nq_shard_path(folder, rank, marker->job.text, marker->format).text, marker->format,
                         err);
}
