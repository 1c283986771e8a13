/* nqueens-mpi report DIR [AUDIT...] */
#include "cli/commands/commands.h"
#include "cli/output/findings.h"
#include "cli/output/json.h"
#include "cli/output/report_json.h"
#include "cli/output/report_markdown.h"

static nq_status print_report(const nq_options *options, const nq_inspection *run, const nq_report *report,
                              nq_error *err)
{
    json_t *object = nq_report_json(run, report);
    if (options->json || !object)
        return nq_print_json(object, err);
    nq_status status = nq_print_report_page(object, err);
    json_decref(object);
    return status;
}

static nq_status report_run(void *context, nq_inspection *run, nq_error *err)
{
    const nq_invocation *invocation = context;
    const nq_options *options = &invocation->options;
    nq_report report = {0};
    nq_status status = nq_job_report(&invocation->job, run, options->further, options->further_count, &report, err);
    if (status == NQ_OK)
        status = print_report(options, run, &report, err);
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
