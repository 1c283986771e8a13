#include "job/verify.h"

#include <inttypes.h>
#include <string.h>

#include "os/helper.h"

/* Where another run differs from one that matches the OEIS, it is the other that is wrong. */
void nq_verification_close(nq_verification *v, nq_check check, nq_totals *totals)
{
    size_t found = v->findings.count;
    for (nq_check earlier = 0; earlier < NQ_CHECKS; earlier++)
        found -= v->found_by[earlier];
    v->found_by[check] += found;
    if (check == NQ_CHECK_OTHER)
        totals->rejected |= v->against.differing.count && nq_totals_verdict(totals) != NQ_MATCHES_OEIS;
    else if (check != NQ_CHECK_RECORDS && check != NQ_CHECK_UNITS)
        totals->rejected |= found > 0;
}

nq_status nq_verify_contents(const nq_job *job, nq_inspection *run, nq_plan *plan, nq_verification *v, nq_error *err)
{
    nq_check_totals(&run->ledger, &run->totals, &v->findings);
    nq_verification_close(v, NQ_CHECK_TOTALS, &run->totals);
    NQ_TRY(nq_plan_create(plan, &run->ledger.manifest.problem, nq_job_cancel(job), err));
    if (plan->units != run->ledger.manifest.units)
        return nq_fail(err, NQ_ERR_CHECK, "%s gives %" PRIu64 " units, but its problem has %" PRIu64,
                       nq_manifest_path(run->directory).text, run->ledger.manifest.units, plan->units);
    NQ_TRY(nq_check_shards(&run->ledger, plan, nq_job_cancel(job), &v->findings, err));
    nq_verification_close(v, NQ_CHECK_SHARDS, &run->totals);
    return NQ_OK;
}

typedef struct {
    nq_inspection *run;
    nq_verification *v;
} comparing;

/* Also where one was given by the folder of its part. */
static bool is_same_run(const nq_ledger *a, const nq_ledger *b)
{
    for (size_t i = 0; i < a->folder_count; i++)
        if (nq_is_same_file(a->folders[i].path, b->folders->path))
            return true;
    return b->folder_count > 1 && a->folders->part.index && is_same_run(b, a);
}

static nq_status compare_with(void *context, nq_inspection *other, nq_error *err)
{
    const comparing *c = context;
    const nq_manifest *own = &c->run->ledger.manifest, *others = &other->ledger.manifest;
    nq_error cause;
    if (nq_manifest_expect_units(other->directory, others, own, &cause) != NQ_OK)
        return nq_fail(err, NQ_ERR_INPUT, "%s; the two have no sections in common", cause.message);
    if (memcmp(&own->parts.chosen, &others->parts.chosen, sizeof own->parts.chosen) != 0)
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s and %s do not have the same parts; compare whole runs, or the same --part of both",
                       c->run->directory, other->directory);
    if (is_same_run(&c->run->ledger, &other->ledger))
        return nq_fail(err, NQ_ERR_INPUT, "%s is the run itself; --against takes another one", other->directory);
    NQ_TRY(nq_sections_compare(&c->run->ledger, &other->ledger, &c->v->against, &c->v->findings, err));
    nq_verification_close(c->v, NQ_CHECK_OTHER, &c->run->totals);
    return NQ_OK;
}

static nq_status check_against(const nq_job *job, nq_inspection *run, const char *other, nq_verification *v,
                               nq_error *err)
{
    return nq_job_inspect(job,
                          &(nq_inspect_request){.directory = other,
                                                .takes = NQ_TAKES_COUNT | NQ_TAKES_FOLDER,
                                                .parts = run->ledger.manifest.parts,
                                                .visit = compare_with,
                                                .context = &(comparing){run, v}},
                          err);
}

static nq_status recount(const nq_job *job, nq_inspection *run, const nq_plan *plan, const nq_recount_request *request,
                         nq_verification *v, nq_error *err)
{
    if (request->directory && v->found_by[NQ_CHECK_UNITS]) {
        nq_warn(&job->listener,
                "without --so-far an audit is of a finished run, part or section, so %s is left as it is",
                request->directory);
        return NQ_OK;
    }
    nq_factors factors;
    nq_status status = nq_factors_create(&factors, &run->ledger, plan)
                           ? nq_recount_run(job, &factors, request, &v->recount, &v->findings, err)
                           : nq_fail_memory(err);
    nq_factors_free(&factors);
    nq_verification_close(v, NQ_CHECK_RECOUNT, &run->totals);
    v->interrupted = status == NQ_STOPPED;
    return v->interrupted ? NQ_OK : status;
}

typedef struct {
    const nq_job *job;
    nq_inspection *run;
    const nq_verify_request *request;
    nq_verification *v;
    nq_plan plan;
} verifier;

/* All checks but the recount. It is an nq_blocking_call. */
static nq_status check_files(void *context, nq_error *err)
{
    verifier *self = context;
    nq_inspection *run = self->run;
    const nq_verify_request *request = self->request;
    nq_verification *v = self->v;
    nq_check_lines(&run->ledger, !request->so_far && !nq_totals_is_complete(&run->totals), &v->findings);
    nq_verification_close(v, NQ_CHECK_RECORDS, &run->totals);
    if (!request->so_far)
        nq_check_units(&run->ledger, &v->findings);
    nq_verification_close(v, NQ_CHECK_UNITS, &run->totals);
    NQ_TRY(nq_verify_contents(self->job, run, &self->plan, v, err));
    return request->other ? check_against(self->job, run, request->other, v, err) : NQ_OK;
}

nq_status nq_job_verify(const nq_job *job, nq_inspection *run, const nq_verify_request *request, nq_verification *v,
                        nq_error *err)
{
    verifier self = {.job = job, .run = run, .request = request, .v = v};
    nq_status status = nq_blocking(check_files, &self, err);
    if (status == NQ_OK && nq_recount_is_wanted(&request->recount))
        status = recount(job, run, &self.plan, &request->recount, v, err);
    nq_plan_free(&self.plan);
    return status;
}

void nq_verification_free(nq_verification *v)
{
    nq_ranges_free(&v->against.differing);
}
