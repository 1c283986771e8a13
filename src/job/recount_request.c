#include "job/recount_request.h"

#include <inttypes.h>

#include "store/directory_info.h"

static nq_manifest manifest_for(const nq_manifest *run, const nq_recount_request *request)
{
    nq_manifest manifest = *run;
    manifest.format = NQ_FORMAT_VERSION;
    manifest.shards = NQ_SHARDS_NONE;
    manifest.problem.independent = request->independent;
    manifest.parts = run->parts.chosen.count ? run->parts : request->parts;
    manifest.audit = (nq_audit_terms){request->sample, request->seed};
    return manifest;
}

/* What the request leaves open is as the audit was begun. */
static nq_status inherit(const char *directory, const nq_manifest *kept, nq_manifest *manifest, nq_error *err)
{
    if (!manifest->audit.sample) {
        manifest->audit.sample = NQ_MAX(kept->audit.sample, 1); /* which a count's directory is then refused for */
        manifest->problem.independent |= kept->problem.independent;
        manifest->sections = manifest->sections.count ? manifest->sections : kept->sections;
    }
    if (!manifest->parts.count)
        manifest->parts = kept->parts;
    NQ_TRY(nq_manifest_expect(directory, kept, manifest, err));
    if (manifest->audit.seed && manifest->audit.seed != kept->audit.seed)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds another run: it is an audit with --seed %" PRIu64, directory,
                       kept->audit.seed);
    manifest->audit.seed = kept->audit.seed;
    return NQ_OK;
}

nq_status nq_audit_identify(const nq_job *job, const nq_manifest *run, const nq_recount_request *request,
                            nq_manifest *manifest, nq_error *err)
{
    const char *directory = request->directory;
    *manifest = manifest_for(run, request);
    nq_directory_info info = {0};
    if (directory)
        NQ_TRY(nq_directory_identify(directory, nq_job_cancel(job), &info, err));
    if (info.contents == NQ_HOLDS_RUN)
        return inherit(directory, &info.manifest, manifest, err);
    if (info.contents == NQ_HOLDS_RANGE)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N, and an audit needs a directory of its own",
                       directory);
    if (!request->sample)
        return nq_fail(err, NQ_ERR_INPUT, "--sample is missing, and %s holds no audit to resume", directory);
    return NQ_OK;
}
