#include "job/inspect.h"

static nq_status visit_run(const nq_inspect_request *request, const char *directory, const nq_manifest *manifest,
                           nq_error *err)
{
    nq_inspection run = {.directory = directory, .live = nq_directory_is_live(directory), .totals.manifest = *manifest};
    nq_status status = nq_ledger_load(&run.ledger, directory, manifest, err);
    if (status == NQ_OK)
        status = nq_totals_add_ledger(&run.totals, &run.ledger) ? request->visit(request->context, &run, err)
                                                                : nq_fail_memory(err);
    nq_ledger_free(&run.ledger);
    nq_totals_free(&run.totals);
    return status;
}

static nq_status visit_range(const nq_job *job, const nq_inspect_request *request, uint64_t sizes, nq_error *err)
{
    nq_error failure = {{0}};
    for (int n = 0; n <= NQ_MAX_N; n++) {
        nq_path path = nq_size_path(request->directory, n);
        nq_survey survey = {0};
        if (sizes >> n & 1)
            NQ_TRY(nq_directory_survey(path.text, &survey, err));
        nq_status status =
            survey.contents == NQ_HOLDS_RUN ? visit_run(request, path.text, &survey.manifest, err) : NQ_OK;
        if (status != NQ_ERR_CHECK) {
            NQ_TRY(status);
            continue;
        }
        if (failure.message[0])
            nq_warn(&job->listener, "%s", failure.message);
        failure = *err;
    }
    return failure.message[0] ? nq_fail(err, NQ_ERR_CHECK, "%s", failure.message) : NQ_OK;
}

nq_status nq_job_inspect(const nq_job *job, const nq_inspect_request *request, nq_error *err)
{
    const char *directory = request->directory;
    if (nq_is_no_directory(directory))
        return nq_fail(err, NQ_ERR_INPUT, "'%s' is not a directory", directory);
    nq_survey survey;
    NQ_TRY(nq_directory_survey(directory, &survey, err));
    if (survey.contents == NQ_HOLDS_NOTHING)
        return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json", directory);
    if (survey.contents == NQ_HOLDS_RUN)
        return visit_run(request, directory, &survey.manifest, err);
    if (!request->takes_range)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; give one of them, such as %s", directory,
                       nq_size_path(directory, __builtin_ctzll(survey.sizes)).text);
    return visit_range(job, request, survey.sizes, err);
}
