#include "job/count.h"

#include "core/rotations/rotations.h"
#include "job/resume.h"
#include "os/clock.h"
#include "run/store/survey.h"

static nq_shard_format shards_for(const nq_count_request *request)
{
    return request->shards ? request->shards : request->choices.listed ? NQ_SHARDS_TEXT : NQ_SHARDS_NONE;
}

/* What the request asks for, or leaves to a run that is kept. */
static nq_choices choices_for(const nq_count_request *request, const nq_manifest *kept)
{
    nq_choices choices = request->choices;
    if (!request->boards) {
        choices.listed |= kept->shards != NQ_SHARDS_NONE;
        choices.unique |= kept->problem.least_only;
        choices.no_symmetry |= !kept->problem.symmetry;
    }
    return choices;
}

/* The run that the request asks for in a directory that holds one. */
static nq_status choose_kept_run(const nq_count_request *request, int n, const nq_manifest *kept, nq_manifest *manifest,
                                 nq_error *err)
{
    nq_choices choices = choices_for(request, kept);
    const nq_board *board = request->boards ? &request->boards[n] : &kept->problem.board;
    if (choices.unique && (nq_board_is_restricted(board) || request->part.count))
        return nq_fail(err, NQ_ERR_INPUT, "unique solutions cannot be counted for a prefix, a board or a part");
    *manifest = *kept; /* its numbers of units are compared again once there is a plan, which can take a while */
    if (request->part.count)
        manifest->part = request->part;
    if (request->shards || !choices.listed || !kept->shards)
        manifest->shards = shards_for(request);
    return nq_problem_inherit(&manifest->problem, board, choices, &kept->problem, err);
}

static nq_status fail_without_n(const char *directory, nq_error *err)
{
    return nq_fail(err, NQ_ERR_INPUT, "N is missing, and %s holds no run to resume", directory);
}

/* Finds out what run is meant, and refuses a directory that holds anything else, all without changing it.
 * `fresh` says whether the run is new. */
static nq_status identify(const nq_job *job, const nq_count_request *request, int n, const char *directory, bool *fresh,
                          nq_manifest *manifest, nq_error *err)
{
    nq_survey survey = {0};
    if (directory)
        NQ_TRY(nq_directory_survey(directory, nq_job_cancel(job), &survey, err));
    if (survey.contents == NQ_HOLDS_RANGE)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; write %d..%d for one of them", directory, n, n);
    *fresh = survey.contents == NQ_HOLDS_NOTHING;
    if (*fresh) {
        *manifest = (nq_manifest){.part = request->part, .shards = shards_for(request)};
        NQ_TRY(request->boards ? nq_problem_define(&manifest->problem, &request->boards[n], request->choices, err)
                               : fail_without_n(directory, err));
    } else {
        NQ_TRY(choose_kept_run(request, n, &survey.manifest, manifest, err));
        NQ_TRY(nq_manifest_expect(directory, &survey.manifest, manifest, err));
    }
    return nq_shard_format_check(manifest->shards, err);
}

static nq_status count_unkept(const nq_job *job, const nq_plan *plan, nq_totals *totals, nq_balance *balance,
                              nq_error *err)
{
    nq_ranges todo = {0};
    totals->unread = false;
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
    totals->unread = true;
    NQ_TRY(nq_plan_create(&plan, &totals->manifest.problem, nq_job_cancel(job), err));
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
    bool fresh;
    NQ_TRY(identify(job, request, n, directory, &fresh, &totals->manifest, err));
    bool least_only = totals->manifest.problem.least_only;
    counted->unique = request->choices.unique || least_only;
    nq_status status = count_run(job, directory, fresh, totals, &counted->balance, err);
    if (status != NQ_OK && status != NQ_STOPPED && !(status == NQ_ERR_CHECK && totals->rejected))
        return status;
    if (status == NQ_OK)
        status = nq_totals_check(totals, err);
    counted->result = totals->count;
    if (status == NQ_OK && counted->unique && !least_only)
        status = count_classes(job, totals, &counted->result, err);
    totals->seconds = nq_now_s() - began_s;
    counted->status = status;
    NQ_TRY(request->deliver(request->context, counted, err));
    return status;
}

/* The N that a request comes to. */
typedef struct {
    uint64_t sizes; /* a bit for each */
    bool range;
} selection;

/* A range's directory does not say where the range was meant to end, so without N only the runs in it are resumed. */
static nq_status select_kept(const nq_job *job, const char *directory, selection *chosen, nq_error *err)
{
    nq_survey survey;
    NQ_TRY(nq_directory_survey(directory, nq_job_cancel(job), &survey, err));
    if (survey.contents == NQ_HOLDS_NOTHING)
        return fail_without_n(directory, err);
    *chosen = (selection){survey.sizes, survey.contents == NQ_HOLDS_RANGE};
    if (chosen->range)
        nq_note(&job->listener, "resuming the runs in %s, of which the last is N=%d; give a range to count others",
                directory, nq_survey_last_n(&survey));
    else
        chosen->sizes = UINT64_C(1) << survey.manifest.problem.board.n;
    return NQ_OK;
}

/* So that a range is refused before its first N is counted. */
static nq_status check_range_directory(const nq_job *job, const nq_count_request *request, uint64_t sizes,
                                       nq_error *err)
{
    nq_survey survey;
    NQ_TRY(nq_directory_survey(request->directory, nq_job_cancel(job), &survey, err));
    if (survey.contents == NQ_HOLDS_RUN)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds another run: it counts N=%d alone, not a range", request->directory,
                       survey.manifest.problem.board.n);
    for (int n = 0; n <= NQ_MAX_N; n++)
        if (sizes >> n & 1)
            NQ_TRY(identify(job, request, n, nq_size_path(request->directory, n).text, &(bool){0}, &(nq_manifest){0},
                            err));
    return NQ_OK;
}

nq_status nq_job_count(const nq_job *job, const nq_count_request *request, nq_error *err)
{
    selection chosen = {.range = request->range};
    if (request->boards)
        chosen.sizes = (UINT64_C(2) << request->last_n) - (UINT64_C(1) << request->first_n);
    else
        NQ_TRY(select_kept(job, request->directory, &chosen, err));
    bool nested = chosen.range && request->directory;
    if (nested)
        NQ_TRY(check_range_directory(job, request, chosen.sizes, err));
    nq_status status = NQ_OK;
    for (int n = 0; status == NQ_OK && n <= NQ_MAX_N; n++)
        if (chosen.sizes >> n & 1) {
            nq_path own = nq_size_path(nested ? request->directory : "", n);
            nq_counted counted = {.in_range = chosen.range};
            status = count_size(job, request, n, nested ? own.text : request->directory, &counted, err);
            nq_totals_free(&counted.totals);
        }
    return status;
}
