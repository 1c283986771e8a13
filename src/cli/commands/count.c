/* nqueens-mpi N | A..B */
#include "job/count.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "os/helper.h"

typedef struct {
    nq_invocation *invocation;
    nq_range_summary range;
} recipient;

static nq_status deliver(void *context, const nq_counted *counted, nq_error *err)
{
    recipient *r = context;
    nq_invocation *invocation = r->invocation;
    const nq_options *options = &invocation->options;
    NQ_TRY(options->json || options->fields ? nq_print_count_json(counted, options->fields, err)
                                            : nq_print_count(counted, err));
    invocation->said_stopped = counted->status == NQ_STOPPED;
    if (counted->status == NQ_STOPPED)
        nq_say_stopped(options, invocation->job.stop, &counted->totals);
    if (counted->status == NQ_OK && counted->totals.lacks_count)
        nq_say(
            "warning: %s is all counted, but has no subtotal, as some records of other jobs lie only partly in it; the "
            "total of the run is not affected",
            nq_manifest_label(&counted->totals.manifest).text);
    if (counted->status != NQ_OK || options->quiet)
        return NQ_OK;
    if (counted->in_range)
        nq_range_summary_add(&r->range, options, counted);
    else
        nq_say_summary(options, counted);
    return NQ_OK;
}

typedef struct {
    nq_options *options;
    nq_boards boards;
    nq_count_request request;
} input;

/* A board may come from a pipe, so this is an nq_blocking_call. */
static nq_status read_input(void *context, nq_error *err)
{
    input *in = context;
    return nq_boards_load_request(in->options, &in->boards, &in->request, err);
}

nq_status nq_command_count(nq_invocation *invocation, nq_error *err)
{
    input in = {.options = &invocation->options};
    NQ_TRY(nq_check_count_fields(in.options->fields, in.options->choices.unique, err));
    NQ_TRY(nq_blocking(read_input, &in, err));
    recipient r = {.invocation = invocation};
    NQ_TRY(nq_job_count(&invocation->job, &in.request, (nq_recipient){deliver, &r}, err));
    nq_say_range_summary(&r.range, in.options);
    return NQ_OK;
}
