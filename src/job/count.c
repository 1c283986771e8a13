#include "job/count.h"

#include "base/clock.h"
#include "job/resume.h"

static nq_status count_unkept(const nq_job *job, const nq_plan *plan, nq_totals *totals, nq_error *err)
{
    nq_ranges todo = {0};
    totals->unread = false;
    nq_status status = nq_manifest_chosen_units(&totals->manifest, &todo) ? NQ_OK : nq_fail_memory(err);
    totals->units = todo.units;
    if (status == NQ_OK)
        status = nq_round_run(job, plan, &todo, &(nq_keeping){0}, totals, err);
    totals->units_added = totals->units_done;
    nq_rank_table_tidy(&totals->by_rank);
    nq_ranges_free(&todo);
    return status;
}

/* Counts the run that the totals' manifest names. `fresh` says that the directory, if any, holds no run yet. */
static nq_status count_run(const nq_job *job, const char *directory, bool fresh, nq_totals *totals, nq_error *err)
{
    nq_plan plan;
    totals->unread = true;
    NQ_TRY(nq_plan_create(&plan, &totals->manifest.problem, nq_job_cancel(job), err));
    totals->manifest.units = plan.units;
    totals->manifest.block_units = plan.block_units;
    nq_status status = nq_manifest_check_sections(&totals->manifest, err);
    if (status == NQ_OK)
        status =
            directory ? nq_resume(job, &plan, directory, fresh, totals, err) : count_unkept(job, &plan, totals, err);
    nq_plan_free(&plan);
    return status;
}

/* The rotation-symmetric solutions take a second, far smaller round, which is not kept. */
static nq_status count_classes(const nq_job *job, nq_counted *counted, nq_error *err)
{
    nq_totals *totals = &counted->totals;
    int n = totals->manifest.problem.board.n;
    nq_effort effort = {0}; /* apart from the count's, as its units are others */
    nq_totals round = {.manifest.problem = nq_rotations_problem(n), .effort = &effort};
    nq_status status = count_run(job, NULL, true, &round, err);
    nq_rotations found = counted->rotations = nq_rotations_in(round.count), published = nq_published_rotations(n);
    totals->cpu_s += round.cpu_s;
    counted->effort.cpu_s += effort.cpu_s;
    nq_totals_free(&round);
    nq_effort_free(&effort);
    NQ_TRY(status);
    if (found.half_turn != published.half_turn || found.quarter_turn != published.quarter_turn)
        return nq_fail(err, NQ_ERR_CHECK,
                       "the rotation-symmetric solutions for N=%d do not match OEIS A032522 and A033148", n);
    return nq_count_classes(n, totals->count, found, &counted->result, err);
}

static nq_status count_size(const nq_job *job, const nq_count_request *request, int n, const char *directory,
                            nq_counted *counted, nq_recipient recipient, nq_error *err)
{
    double began_s = nq_now_s();
    nq_totals *totals = &counted->totals;
    bool fresh;
    NQ_TRY(nq_request_identify(job, request, n, directory, &fresh, &totals->manifest, err));
    bool least_only = totals->manifest.problem.least_only;
    counted->unique = request->choices.unique || least_only;
    nq_status status = count_run(job, directory, fresh, totals, err);
    if (status != NQ_OK && status != NQ_STOPPED && !(status == NQ_ERR_CHECK && totals->rejected))
        return status;
    if (status == NQ_OK)
        status = nq_totals_check(totals, err);
    counted->result = totals->count;
    if (status == NQ_OK && counted->unique && !least_only)
        status = count_classes(job, counted, err);
    totals->seconds = nq_now_s() - began_s;
    counted->status = status;
    NQ_TRY(recipient.deliver(recipient.context, counted, err));
    return status;
}

nq_status nq_job_count(const nq_job *job, const nq_count_request *request, nq_recipient recipient, nq_error *err)
{
    nq_selection chosen;
    NQ_TRY(nq_request_select(job, request, &chosen, err));
    bool nested = chosen.range && request->directory;
    nq_status status = NQ_OK;
    for (int n = 0; status == NQ_OK && n <= NQ_MAX_N; n++)
        if (chosen.sizes >> n & 1) {
            nq_path own = nq_size_path(nested ? request->directory : "", n);
            nq_counted counted = {.in_range = chosen.range};
            counted.totals.effort = &counted.effort;
            status = count_size(job, request, n, nested ? own.text : request->directory, &counted, recipient, err);
            nq_totals_free(&counted.totals);
            nq_effort_free(&counted.effort);
        }
    return status;
}
