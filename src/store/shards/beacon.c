#include "store/shards/beacon.h"

#include <errno.h>
#include <stdlib.h>

#include "os/clock.h"

/* A job that was killed leaves its beacon behind. */
static nq_status remove_old_beacon(const char *name, void *context, nq_error *err)
{
    const char *folder = ((const nq_beacon *)context)->folder.text;
    uint64_t number;
    return nq_beacon_name_parse(name, &number) ? nq_remove(nq_beacon_path(folder, number).text, err) : NQ_OK;
}

nq_status nq_beacon_place(nq_beacon *beacon, const char *folder, nq_job_name job, nq_shard_format format, nq_error *err)
{
    *beacon = (nq_beacon){.job = job, .format = format};
    NQ_TRY(nq_make_directories(nq_solutions_path(folder).text, err));
    if (!realpath(folder, beacon->folder.text))
        return nq_fail_errno(err, "cannot resolve %s", folder);
    NQ_TRY(nq_each_entry(nq_solutions_path(folder).text, remove_old_beacon, beacon, err));
    beacon->number = (uint64_t)(nq_unix_time_s() * 1e6);
    return nq_append(nq_beacon_path(folder, beacon->number).text, NULL, 0, false, err);
}

void nq_beacon_remove(nq_beacon *beacon)
{
    if (beacon->number) /* one that stays behind does no harm */
        nq_remove(nq_beacon_path(beacon->folder.text, beacon->number).text, NULL);
    beacon->number = 0;
}

nq_status nq_beacon_open_shard(const nq_beacon *beacon, uint32_t rank, nq_shard **shard, nq_error *err)
{
    const char *folder = beacon->folder.text;
    nq_file_facts facts;
    NQ_TRY(nq_examine(nq_beacon_path(folder, beacon->number).text, &facts, err));
    if (!facts.exists)
        return nq_fail(err, NQ_ERR_SYSTEM, "cannot see %s; --solutions needs a file system that all ranks share",
                       nq_solutions_path(folder).text);
    return nq_shard_open(shard, nq_shard_path(folder, rank, beacon->job.text, beacon->format).text, beacon->format,
                         err);
}
