/* Says where a count or an audit stands without doing it, so that a script need not work that out. It takes no lock and
 * writes nothing, but refuses what the count would refuse from its request and run.json. */
#pragma once

#include "job/count_request.h"
#include "job/inspect.h"
#include "job/recount_request.h"

/* Over all N of the request, and of its parts and sections alone if it names some. */
typedef struct {
    int sizes; /* how many N there are */
    bool range;
    uint32_t parts; /* that the run is divided into, or 0 */
    bool has_shards;
    uint64_t units_done;
    bool counted;  /* every unit has a record */
    bool finished; /* and each total passes its checks, and stands in its result.json */
} nq_description;

/* The last three fields take reading every record, which is slow in a large run. They are set only `with_progress`. */
nq_status nq_job_describe(const nq_job *job, const nq_count_request *request, bool with_progress,
                          nq_description *description, nq_error *err);

/* Of the audit of that run. A new one that names no part has the run's number of parts, for a script to take. */
nq_status nq_job_describe_audit(const nq_job *job, const nq_inspect_request *run, const nq_recount_request *request,
                                bool with_progress, nq_description *description, nq_error *err);
