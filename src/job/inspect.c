#include "job/inspect.h"

#include "run/store/loader.h"
#include "run/store/survey.h"

static nq_status visit_run(const nq_job *job, const nq_inspect_request *request, const char *directory,
                           const nq_manifest *manifest, nq_error *err)
{
    nq_inspection run = {.directory = directory, .totals.manifest = *manifest};
    NQ_TRY(nq_directory_is_live(directory, &run.live, err));
    nq_status status = nq_ledger_load(&run.ledger, directory, manifest, nq_job_cancel(job), err);
    if (status == NQ_OK)
        status = nq_totals_add_ledger(&run.totals, &run.ledger) ? request->visit(request->context, &run, err)
                                                                : nq_fail_memory(err);
    nq_ledger_free(&run.ledger);
    nq_totals_free(&run.totals);
    return status;
}

static nq_status visit_size(const nq_job *job, const nq_inspect_request *request, const nq_survey *range, int n,
                            nq_error *err)
{
    nq_path path = nq_size_path(request->directory, n);
    nq_survey survey;
    NQ_TRY(nq_directory_survey(path.text, nq_job_cancel(job), &survey, err));
    bool has_run = survey.contents == NQ_HOLDS_RUN;
    if (has_run && survey.manifest.problem.board.n == n)
        return visit_run(job, request, path.text, &survey.manifest, err);
    nq_error_set(err, 0, "N=%d is missing from the range %d..%d: %s holds %s", n, nq_survey_first_n(range),
                 nq_survey_last_n(range), path.text, has_run ? "another N" : "no run");
    if (request->ranges == NQ_WHOLE_RANGES)
        return NQ_ERR_CHECK;
    nq_warn(&job->listener, "%s", err->message);
    return NQ_OK;
}

/* The last failure is the command's, and earlier ones become warnings. */
static nq_status visit_range(const nq_job *job, const nq_inspect_request *request, const nq_survey *range,
                             nq_error *err)
{
    nq_error failure = {""};
    for (int n = nq_survey_first_n(range); n <= nq_survey_last_n(range); n++) {
        nq_error cause = {""};
        nq_status status = visit_size(job, request, range, n, &cause);
        if (status == NQ_OK)
            continue;
        if (failure.message[0])
            nq_warn(&job->listener, "%s", failure.message);
        if (status != NQ_ERR_CHECK)
            return nq_fail(err, status, "%s", cause.message);
        failure = cause;
    }
    return failure.message[0] ? nq_fail(err, NQ_ERR_CHECK, "%s", failure.message) : NQ_OK;
}

nq_status nq_job_inspect(const nq_job *job, const nq_inspect_request *request, nq_error *err)
{
    const char *directory = request->directory;
    if (nq_is_no_directory(directory))
        return nq_fail(err, NQ_ERR_INPUT, "'%s' is not a directory", directory);
    nq_survey survey;
    NQ_TRY(nq_directory_survey(directory, nq_job_cancel(job), &survey, err));
    if (survey.contents == NQ_HOLDS_NOTHING)
        return nq_fail(err, NQ_ERR_INPUT, "%s is not a run directory: it has no run.json", directory);
    if (survey.contents == NQ_HOLDS_RUN)
        return visit_run(job, request, directory, &survey.manifest, err);
    if (request->ranges == NQ_NO_RANGES)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; give one of them, such as %s", directory,
                       nq_size_path(directory, nq_survey_first_n(&survey)).text);
    return visit_range(job, request, &survey, err);
}
