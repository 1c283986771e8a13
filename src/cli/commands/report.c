/* nqueens-mpi report DIR [AUDIT...] */
#include "cli/commands/commands.h"
#include "cli/output/findings.h"
#include "cli/output/json.h"
#include "cli/output/report_markdown.h"

static nq_status report_run(void *context, nq_inspection *run, nq_error *err)
{
    const nq_invocation *invocation = context;
    const nq_options *options = &invocation->options;
    nq_report report = {0};
    nq_status status = nq_job_report(&invocation->job, run, options->further, options->further_count, &report, err);
    if (status == NQ_OK)
        status = (options->json ? nq_print_report_json : nq_print_report_markdown)(run, &report, err);
    if (status == NQ_OK)
        status = nq_say_findings(run->directory, &report.verification.findings, err);
    nq_report_free(&report);
    return status;
}

nq_status nq_command_report(nq_invocation *invocation, nq_error *err)
{
    return nq_job_inspect(&invocation->job,
                          &(nq_inspect_request){.directory = invocation->options.directory,
                                                .takes = NQ_TAKES_COUNT | NQ_TAKES_FOLDER,
                                                .visit = report_run,
                                                .context = invocation},
                          err);
}
