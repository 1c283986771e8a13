/* nqueens-mpi verify DIR */
#include "cli/commands/commands.h"
#include "cli/input/requests.h"
#include "cli/output/findings.h"
#include "cli/output/json.h"
#include "cli/output/text.h"
#include "core/kernels/dispatch.h"
#include "os/helper.h"

typedef struct {
    const nq_options *options;
    const nq_inspection *run;
    nq_verification verification;
} verdict;

/* An nq_blocking_call, as the reader of the output may be slow. */
static nq_status print_verdict(void *context, nq_error *err)
{
    const verdict *v = context;
    const nq_options *options = v->options;
    if (options->json || !options->quiet)
        NQ_TRY((options->json ? nq_print_verify_json : nq_print_verify_text)(options, v->run, &v->verification, err));
    NQ_TRY(nq_say_findings(v->run->directory, &v->verification.findings, err));
    return v->verification.interrupted ? NQ_STOPPED : NQ_OK;
}

static nq_status verify_run(void *context, nq_inspection *run, nq_error *err)
{
    const nq_invocation *invocation = context;
    const nq_options *options = &invocation->options;
    nq_verify_request request = {options->other, options->so_far, nq_recount_request_of(options)};
    verdict v = {.options = options, .run = run};
    nq_status status = nq_job_verify(&invocation->job, run, &request, &v.verification, err);
    if (status == NQ_OK)
        status = nq_blocking(print_verdict, &v, err);
    nq_verification_free(&v.verification);
    return status;
}

nq_status nq_command_verify(nq_invocation *invocation, nq_error *err)
{
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(nq_kernel_choice(invocation->options.kernel), &kernel, err));
    nq_inspect_request request = nq_verified_run_of(&invocation->options);
    request.visit = verify_run;
    request.context = invocation;
    return nq_job_inspect(&invocation->job, &request, err);
}
