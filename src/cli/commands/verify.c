/* nqueens-mpi verify DIR */
#include "cli/commands/commands.h"
#include "cli/input/requests.h"
#include "cli/output/findings.h"
#include "cli/output/json.h"
#include "cli/output/text.h"
#include "core/kernels/dispatch.h"

static nq_status conclude(nq_invocation *invocation, const nq_inspection *run, const nq_verification *v, nq_error *err)
{
    const nq_options *options = &invocation->options;
    if (options->json || !options->quiet)
        NQ_TRY((options->json ? nq_print_verify_json : nq_print_verify_text)(options, run, v, err));
    NQ_TRY(nq_say_findings(run->directory, &v->findings, err));
    return v->interrupted ? NQ_STOPPED : NQ_OK;
}

static nq_status verify_run(void *context, nq_inspection *run, nq_error *err)
{
    nq_invocation *invocation = context;
    nq_verify_request request = {invocation->options.other, invocation->options.so_far,
                                 nq_recount_request_of(&invocation->options)};
    nq_verification v = {0};
    nq_status status = nq_job_verify(&invocation->job, run, &request, &v, err);
    if (status == NQ_OK)
        status = conclude(invocation, run, &v, err);
    nq_verification_free(&v);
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
