/* nqueens-mpi verify DIR */
#include <inttypes.h>
#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/output/json.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "core/kernels/dispatch.h"
#include "job/verify.h"

static nq_status print_json(const nq_options *options, const nq_inspection *run, const nq_verification *v,
                            nq_error *err)
{
    json_t *findings = json_array();
    for (size_t i = 0; i < NQ_MIN(v->findings.count, NQ_KEPT_FINDINGS); i++)
        json_array_append_new(findings, nq_json_text(v->findings.first[i].message));
    json_t *more = json_pack("{sb sI so sI sI sI sf so}", "ok", !v->findings.count && !v->interrupted, "problem_count",
                             (json_int_t)v->findings.count, "problems", findings, "records",
                             (json_int_t)run->ledger.record_count, "recounted_records", (json_int_t)v->recount.records,
                             "recounted_units", (json_int_t)v->recount.units, "recounted_share", v->recount.work,
                             "seed", options->sample ? json_integer((json_int_t)v->recount.seed) : json_null());
    return nq_print_run_json(&run->totals, more, err);
}

static const char *mark(size_t findings)
{
    return findings ? "FAILED" : "ok";
}

static nq_status print_text(const nq_options *options, const nq_inspection *run, const nq_verification *v,
                            nq_error *err)
{
    const nq_totals *totals = &run->totals;
    const nq_problem *problem = &totals->manifest.problem;
    printf("%s: N=%d, method %s\n", run->directory, problem->board.n, nq_method_name(problem->method));
    printf("records    %-6s  %zu valid, covering %" PRIu64 " of %" PRIu64 " units\n", mark(v->in_records),
           run->ledger.record_count, totals->units_done, nq_totals_units(totals));
    if (nq_totals_is_complete(totals) && totals->rejected)
        printf("total      FAILED  %s\n", nq_rejection_text(totals));
    else if (nq_totals_is_complete(totals))
        printf("total      ok      %s, which %s%s\n", nq_decimal(totals->count).text,
               nq_verdict_text(totals, problem->least_only),
               problem->restricted || problem->least_only ? "" : "; it passes the symmetry congruence");
    if (totals->manifest.shards)
        printf("solutions  %-6s  each checked for validity and order\n", mark(v->in_shards));
    if (options->sample)
        printf("recount    %-6s  %zu record%s, %.3g%% of the work (--seed %" PRIu64 ")\n",
               v->interrupted && !v->in_recount ? "cut" : mark(v->in_recount), v->recount.records,
               nq_plural(v->recount.records), 100 * v->recount.work, v->recount.seed);
    else
        printf("recount    none    0%% of the work; --sample M recounts M records\n");
    return nq_flush_results(err);
}

static nq_status verify_run(void *context, nq_inspection *run, nq_error *err)
{
    nq_invocation *invocation = context;
    const nq_options *options = &invocation->options;
    nq_verification v = {.recount = {.sample = options->sample, .seed = options->seed}};
    NQ_TRY(nq_job_verify(&invocation->job, run, &v, err));
    if (options->json || !options->quiet)
        NQ_TRY((options->json ? print_json : print_text)(options, run, &v, err));
    for (size_t i = 0; i < NQ_MIN(v.findings.count, NQ_KEPT_FINDINGS); i++)
        nq_say("%s", v.findings.first[i].message);
    if (v.findings.count)
        return nq_fail(err, NQ_ERR_CHECK, "%s fails verification, with %zu problem%s", run->directory, v.findings.count,
                       nq_plural(v.findings.count));
    if (v.interrupted)
        nq_say("the recount was stopped before its end");
    invocation->said_stopped = v.interrupted;
    return v.interrupted ? NQ_STOPPED : NQ_OK;
}

nq_status nq_command_verify(nq_invocation *invocation, nq_error *err)
{
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(invocation->options.kernel, &kernel, err));
    return nq_job_inspect(&invocation->job,
                          &(nq_inspect_request){invocation->options.directory, NQ_WHOLE_RANGES, verify_run, invocation},
                          err);
}
