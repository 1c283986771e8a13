#include "job/count.h"

#include "core/rotations/rotations.h"
#include "job/resume.h"
#include "os/clock.h"

/* The run that the request asks for on this board. What it leaves open comes from `kept`, if there is one. */
static nq_status choose_run(const nq_count_request *request, const nq_board *board, const nq_manifest *kept,
                            nq_manifest *manifest, nq_error *err)
{
    *manifest = (nq_manifest){.part = request->part, .shards = request->shards};
    if (request->choices.listed && !manifest->shards)
        manifest->shards = kept && kept->shards ? kept->shards : NQ_SHARDS_TEXT;
    NQ_TRY(nq_shard_format_check(manifest->shards, err));
    if (!kept)
        return nq_problem_define(&manifest->problem, board, request->choices, err);
    if (!request->part.count)
        manifest->part = kept->part;
    manifest->units = kept->units; /* compared again once there is a plan, which can take a while */
    manifest->block_units = kept->block_units;
    return nq_problem_inherit(&manifest->problem, board, request->choices, &kept->problem, err);
}

/* Finds out what run is meant, and refuses a directory that holds anything else, all without changing it. */
static nq_status identify(const nq_count_request *request, int n, const char *directory, nq_survey *survey,
                          nq_manifest *manifest, nq_error *err)
{
    *survey = (nq_survey){0};
    if (directory)
        NQ_TRY(nq_directory_survey(directory, survey, err));
    if (survey->contents == NQ_HOLDS_RANGE)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; write %d..%d for one of them", directory, n, n);
    const nq_manifest *kept = survey->contents == NQ_HOLDS_RUN ? &survey->manifest : NULL;
    NQ_TRY(choose_run(request, &request->boards[n], kept, manifest, err));
    return kept ? nq_manifest_expect(directory, kept, manifest, err) : NQ_OK;
}

static nq_status count_unkept(const nq_job *job, const nq_plan *plan, nq_totals *totals, nq_balance *balance,
                              nq_error *err)
{
    nq_ranges todo = {0};
    nq_status status = nq_ledger_missing(&(nq_ledger){.manifest = totals->manifest}, &todo)
                           ? nq_round_run(job, plan, &todo, NULL, totals, balance, err)
                           : nq_fail_memory(err);
    nq_ranges_free(&todo);
    return status;
}

/* Counts the run that the totals' manifest names. `fresh` says that the directory, if any, holds no run yet. */
static nq_status count_run(const nq_job *job, const char *directory, bool fresh, nq_totals *totals, nq_balance *balance,
                           nq_error *err)
{
    nq_plan plan;
    NQ_TRY(nq_plan_create(&plan, &totals->manifest.problem, err));
    totals->manifest.units = plan.units;
    totals->manifest.block_units = plan.block_units;
    nq_status status = directory ? nq_resume(job, &plan, directory, fresh, totals, balance, err)
                                 : count_unkept(job, &plan, totals, balance, err);
    nq_plan_free(&plan);
    return status;
}

/* The rotation-symmetric solutions take a second, far smaller round, which is not kept. */
static nq_status count_classes(const nq_job *job, nq_totals *totals, nq_u128 *classes, nq_error *err)
{
    int n = totals->manifest.problem.board.n;
    nq_totals rotations = {.manifest.problem = nq_rotations_problem(n)};
    nq_status status = count_run(job, NULL, true, &rotations, &(nq_balance){0}, err);
    nq_u128 found = rotations.count;
    totals->cpu_s += rotations.cpu_s;
    nq_totals_free(&rotations);
    NQ_TRY(status);
    if (found != nq_published_rotations(n))
        return nq_fail(err, NQ_ERR_CHECK,
                       "the rotation-symmetric solutions for N=%d do not match OEIS A032522 and A033148", n);
    return nq_count_classes(n, totals->count, found, classes, err);
}

static nq_status count_size(const nq_job *job, const nq_count_request *request, int n, const char *directory,
                            nq_counted *counted, nq_error *err)
{
    double began_s = nq_now_s();
    nq_totals *totals = &counted->totals;
    nq_survey survey;
    NQ_TRY(identify(request, n, directory, &survey, &totals->manifest, err));
    nq_status status = count_run(job, directory, survey.contents == NQ_HOLDS_NOTHING, totals, &counted->balance, err);
    if (status != NQ_OK && status != NQ_STOPPED)
        return status;
    if (status == NQ_OK)
        status = nq_totals_check(totals, err);
    counted->result = totals->count;
    counted->unique = request->choices.unique;
    if (status == NQ_OK && counted->unique && !totals->manifest.problem.least_only)
        status = count_classes(job, totals, &counted->result, err);
    totals->seconds = nq_now_s() - began_s;
    counted->status = status;
    NQ_TRY(request->deliver(request->context, counted, err));
    return status;
}

/* So that a range is refused before its first N is counted. */
static nq_status check_range_directory(const nq_count_request *request, nq_error *err)
{
    nq_survey survey;
    NQ_TRY(nq_directory_survey(request->directory, &survey, err));
    if (survey.contents == NQ_HOLDS_RUN)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds another run: it counts N=%d alone, not a range", request->directory,
                       survey.manifest.problem.board.n);
    for (int n = request->first_n; n <= request->last_n; n++)
        NQ_TRY(identify(request, n, nq_size_path(request->directory, n).text, &survey, &(nq_manifest){0}, err));
    return NQ_OK;
}

nq_status nq_job_count(const nq_job *job, const nq_count_request *request, nq_error *err)
{
    bool nested = request->range && request->directory;
    if (nested)
        NQ_TRY(check_range_directory(request, err));
    nq_status status = NQ_OK;
    for (int n = request->first_n; status == NQ_OK && n <= request->last_n; n++) {
        nq_path own = nq_size_path(nested ? request->directory : "", n);
        nq_counted counted = {.in_range = request->range};
        status = count_size(job, request, n, nested ? own.text : request->directory, &counted, err);
        nq_totals_free(&counted.totals);
    }
    return status;
}
