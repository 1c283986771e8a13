#include "job/count.h"

#include "base/clock.h"
#include "core/plan.h"
#include "job/run.h"
#include "os/helper.h"

/* The count of one N. The functions that take it as a void pointer are the steps that can block (os/helper.h). */
typedef struct {
    const nq_job *job;
    const nq_count_request *request;
    nq_recipient recipient;
    nq_selection chosen;

    int n;
    nq_plan plan;
    nq_assignment assignment;
    nq_counted counted;
} counting;

static nq_status select_sizes(void *context, nq_error *err)
{
    counting *c = context;
    return nq_request_select(c->job, c->request, &c->chosen, err);
}

/* Settles the problem, from the request and from what the directory holds. */
static nq_status identify_run(void *context, nq_error *err)
{
    counting *c = context;
    nq_manifest *manifest = &c->counted.totals.manifest;
    NQ_TRY(
        nq_request_identify(c->job, c->request, c->n, c->assignment.directory, &c->assignment.is_new, manifest, err));
    c->counted.unique = c->request->choices.unique || manifest->problem.least_only;
    return NQ_OK;
}

static nq_status number_units(void *context, nq_error *err)
{
    counting *c = context;
    nq_manifest *manifest = &c->counted.totals.manifest;
    NQ_TRY(nq_plan_create(&c->plan, &manifest->problem, nq_job_cancel(c->job), err));
    manifest->units = c->plan.units;
    manifest->block_units = c->plan.block_units;
    c->assignment.plan = &c->plan;
    return nq_manifest_check_sections(manifest, err);
}

static nq_status deliver(void *context, nq_error *err)
{
    const counting *c = context;
    return c->recipient.deliver(c->recipient.context, &c->counted, err);
}

static void counting_free(counting *c)
{
    nq_plan_free(&c->plan);
    nq_totals_free(&c->counted.totals);
    nq_effort_free(&c->counted.effort);
}

/* The solutions that a rotation leaves unchanged are a problem of their own. It is far smaller, and is not kept. */
static nq_status count_rotations(const nq_job *job, nq_counted *counted, nq_error *err)
{
    counting c = {.job = job};
    nq_totals *totals = &c.counted.totals;
    totals->manifest.problem = nq_rotations_problem(counted->totals.manifest.problem.board.n);
    totals->effort = &c.counted.effort;
    nq_status status = nq_blocking(number_units, &c, err);
    if (status == NQ_OK)
        status = nq_job_run(job, &c.assignment, totals, err);
    counted->rotations = nq_rotations_in(totals->count);
    counted->totals.cpu_s += totals->cpu_s;
    counted->effort.cpu_s += c.counted.effort.cpu_s;
    counting_free(&c);
    return status;
}

static nq_status count_classes(const nq_job *job, nq_counted *counted, nq_error *err)
{
    NQ_TRY(count_rotations(job, counted, err));
    int n = counted->totals.manifest.problem.board.n;
    nq_rotations found = counted->rotations, published = nq_published_rotations(n);
    if (found.half_turn != published.half_turn || found.quarter_turn != published.quarter_turn)
        return nq_fail(err, NQ_ERR_CHECK,
                       "the rotation-symmetric solutions for N=%d do not match OEIS A032522 and A033148", n);
    return nq_count_classes(n, counted->totals.count, found, &counted->result, err);
}

/* A count, from the request to the result. */
static nq_status count(counting *c, nq_error *err)
{
    double began_s = nq_now_s();
    nq_counted *counted = &c->counted;
    nq_totals *totals = &counted->totals;

    NQ_TRY(nq_blocking(identify_run, c, err));
    nq_status status = nq_blocking(number_units, c, err);
    if (status == NQ_OK)
        status = nq_job_run(c->job, &c->assignment, totals, err);
    if (status != NQ_OK && status != NQ_STOPPED && !(status == NQ_ERR_CHECK && totals->rejected))
        return status; /* there is nothing to show */

    if (status == NQ_OK)
        status = nq_totals_check(totals, err);
    counted->result = totals->count;
    if (status == NQ_OK && counted->unique && !totals->manifest.problem.least_only)
        status = count_classes(c->job, counted, err);

    totals->seconds = nq_now_s() - began_s;
    counted->status = status;
    NQ_TRY(nq_blocking(deliver, c, err));
    return status;
}

nq_status nq_job_count(const nq_job *job, const nq_count_request *request, nq_recipient recipient, nq_error *err)
{
    counting c = {.job = job, .request = request, .recipient = recipient};
    nq_status status = nq_blocking(select_sizes, &c, err);
    bool nested = c.chosen.range && request->directory;
    for (c.n = 0; status == NQ_OK && c.n <= NQ_MAX_N; c.n++)
        if (c.chosen.sizes >> c.n & 1) {
            nq_path own = nq_size_path(nested ? request->directory : "", c.n);
            c.assignment = (nq_assignment){.directory = nested ? own.text : request->directory};
            c.counted = (nq_counted){.in_range = c.chosen.range};
            c.counted.totals.unread = true;
            c.counted.totals.effort = &c.counted.effort;
            status = count(&c, err);
            counting_free(&c);
        }
    return status;
}
