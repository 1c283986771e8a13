#include "job/verify.h"

#include <inttypes.h>

/* The findings since the last call. */
static size_t new_findings(const nq_verification *v)
{
    return v->findings.count - v->in_records - v->in_totals - v->in_shards - v->in_recount;
}

static nq_status check_units(const nq_job *job, const nq_inspection *run, const nq_plan *plan, nq_verification *v,
                             nq_error *err)
{
    if (plan->units != run->ledger.manifest.units)
        return nq_fail(err, NQ_ERR_CHECK, "%s gives %" PRIu64 " units, but its problem has %" PRIu64,
                       nq_manifest_path(run->directory).text, run->ledger.manifest.units, plan->units);
    NQ_TRY(nq_audit_shards(&run->ledger, plan, nq_job_cancel(job), &v->findings, err));
    v->in_shards = new_findings(v);
    nq_status status =
        v->recount.sample ? nq_recount_run(job, &run->ledger, plan, &v->recount, &v->findings, err) : NQ_OK;
    v->in_recount = new_findings(v);
    v->interrupted = status == NQ_STOPPED;
    return v->interrupted ? NQ_OK : status;
}

nq_status nq_job_verify(const nq_job *job, nq_inspection *run, nq_verification *v, nq_error *err)
{
    nq_audit_records(&run->ledger, run->live, &v->findings);
    v->in_records = new_findings(v);
    nq_audit_totals(&run->ledger, &run->totals, &v->findings);
    v->in_totals = new_findings(v);
    nq_plan plan;
    NQ_TRY(nq_plan_create(&plan, &run->ledger.manifest.problem, nq_job_cancel(job), err));
    nq_status status = check_units(job, run, &plan, v, err);
    nq_plan_free(&plan);
    run->totals.rejected |= v->in_totals || v->in_shards || v->in_recount;
    return status;
}
