/* nqueens-mpi describe N | A..B | verify DIR */
#include "job/describe.h"

#include <string.h>

#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/input/requests.h"
#include "cli/output/json.h"

/* Where the batch scripts keep a run that has no -o. */
static const char RUNS[] = "runs";

static bool wants_progress(const nq_options *options)
{
    const char *fields = options->fields;
    return !fields || strstr(fields, "units_done") || strstr(fields, "counted") || strstr(fields, "finished");
}

static nq_status describe_count(nq_invocation *invocation, nq_error *err)
{
    nq_options *options = &invocation->options;
    nq_boards boards;
    nq_count_request request;
    NQ_TRY(nq_boards_load_request(options, &boards, &request, err));
    nq_path usual = nq_size_path(RUNS, boards.first_n);
    if (!request.directory)
        request.directory = request.range ? RUNS : usual.text;
    nq_description description;
    NQ_TRY(nq_job_describe(&invocation->job, &request, wants_progress(options), &description, err));
    return nq_print_description_json(options, request.directory, &description, err);
}

/* Where the batch script keeps an audit that has no -o: beside its run. */
static nq_path usual_audit(const nq_options *options)
{
    size_t length = strlen(options->directory);
    while (length > 1 && options->directory[length - 1] == '/')
        length--;
    return nq_path_of("%.*s-%s", (int)length, options->directory, options->independent ? "independent" : "audit");
}

static nq_status describe_audit(nq_invocation *invocation, nq_error *err)
{
    nq_options options = invocation->options;
    nq_path usual = usual_audit(&options);
    if (!options.audit)
        options.audit = usual.text;
    nq_inspect_request run = nq_verified_run_of(&options);
    nq_recount_request request = nq_recount_request_of(&options);
    nq_description description;
    NQ_TRY(nq_job_describe_audit(&invocation->job, &run, &request, wants_progress(&options), &description, err));
    return nq_print_description_json(&options, options.audit, &description, err);
}

nq_status nq_command_describe(nq_invocation *invocation, nq_error *err)
{
    return (invocation->options.describes_verify ? describe_audit : describe_count)(invocation, err);
}
