#include "job/count_request.h"

#include "store/directory_info.h"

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
    if (choices.unique && (nq_board_is_restricted(board) || request->parts.count))
        return nq_fail(err, NQ_ERR_INPUT, "unique solutions cannot be counted for a prefix, a board or a part");
    *manifest = *kept; /* its numbers of units are compared again once there is a plan, which can take a while */
    manifest->audit = (nq_audit_terms){0};
    if (request->parts.count)
        manifest->parts = request->parts;
    if (request->shards || !choices.listed || !kept->shards)
        manifest->shards = shards_for(request);
    return nq_problem_inherit(&manifest->problem, board, choices, &kept->problem, err);
}

static nq_status fail_without_n(const char *directory, nq_error *err)
{
    return nq_fail(err, NQ_ERR_INPUT, "N is missing, and %s holds no run to resume", directory);
}

nq_status nq_request_identify(const nq_job *job, const nq_count_request *request, int n, const char *directory,
                              bool *fresh, nq_manifest *manifest, nq_error *err)
{
    nq_directory_info info = {0};
    if (directory)
        NQ_TRY(nq_directory_identify(directory, nq_job_cancel(job), &info, err));
    if (info.contents == NQ_HOLDS_RANGE)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds a range of N; write %d..%d for one of them", directory, n, n);
    *fresh = info.contents == NQ_HOLDS_NOTHING;
    if (*fresh) {
        *manifest = (nq_manifest){.format = NQ_FORMAT_VERSION, .parts = request->parts, .shards = shards_for(request)};
        NQ_TRY(request->boards ? nq_problem_define(&manifest->problem, &request->boards[n], request->choices, err)
                               : fail_without_n(directory, err));
    } else {
        NQ_TRY(choose_kept_run(request, n, &info.manifest, manifest, err));
        NQ_TRY(nq_manifest_expect(directory, &info.manifest, manifest, err));
    }
    manifest->sections = request->sections;
    return NQ_OK;
}

/* A range's directory does not say where the range was meant to end, so without N only the runs in it are resumed. */
static nq_status select_kept(const nq_job *job, const char *directory, nq_selection *chosen, nq_error *err)
{
    nq_directory_info info;
    NQ_TRY(nq_directory_identify(directory, nq_job_cancel(job), &info, err));
    if (info.contents == NQ_HOLDS_NOTHING)
        return fail_without_n(directory, err);
    *chosen = (nq_selection){info.sizes, info.contents == NQ_HOLDS_RANGE};
    if (chosen->range)
        nq_note(&job->listener, "resuming the runs in %s, of which the last is N=%d; give a range to count others",
                directory, nq_directory_last_n(&info));
    else
        chosen->sizes = UINT64_C(1) << info.manifest.problem.board.n;
    return NQ_OK;
}

static nq_status check_range_directory(const nq_job *job, const nq_count_request *request, uint64_t sizes,
                                       nq_error *err)
{
    nq_directory_info info;
    NQ_TRY(nq_directory_identify(request->directory, nq_job_cancel(job), &info, err));
    if (info.contents == NQ_HOLDS_RUN)
        return nq_fail(err, NQ_ERR_INPUT, "%s holds another run: it counts N=%d alone, not a range", request->directory,
                       info.manifest.problem.board.n);
    for (int n = 0; n <= NQ_MAX_N; n++)
        if (sizes >> n & 1)
            NQ_TRY(nq_request_identify(job, request, n, nq_size_path(request->directory, n).text, &(bool){0},
                                       &(nq_manifest){0}, err));
    return NQ_OK;
}

nq_status nq_request_select(const nq_job *job, const nq_count_request *request, nq_selection *chosen, nq_error *err)
{
    if (request->boards)
        *chosen = (nq_selection){(UINT64_C(2) << request->last_n) - (UINT64_C(1) << request->first_n), request->range};
    else
        NQ_TRY(select_kept(job, request->directory, chosen, err));
    if (chosen->range && request->sections.count)
        return nq_fail(err, NQ_ERR_INPUT, "--section is of one N, so it cannot go with a range");
    return chosen->range && request->directory ? check_range_directory(job, request, chosen->sizes, err) : NQ_OK;
}
