/* nqueens-mpi N | A..B */
#include "job/count.h"
#include "cli/commands/commands.h"
#include "cli/input/boards.h"
#include "cli/output/json.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"

typedef struct {
    nq_invocation *invocation;
    nq_range_summary range;
} recipient;

static json_t *counted_json(const nq_counted *counted)
{
    json_t *object = nq_totals_json(&counted->totals);
    if (object && counted->unique && !counted->totals.manifest.problem.least_only) {
        bool known = counted->status == NQ_OK;
        json_object_set(object, "all_solutions", json_object_get(object, "count"));
        json_object_set_new(object, "count", nq_json_count(counted->result, known));
        json_object_set_new(object, "half_turn", nq_json_count(counted->rotations.half_turn, known));
        json_object_set_new(object, "quarter_turn", nq_json_count(counted->rotations.quarter_turn, known));
        json_object_set_new(object, "complete", json_boolean(known));
        json_object_set_new(object, "unique", json_true());
    }
    return object;
}

/* Before the count, so that a misspelt name does not cost its result. */
static nq_status check_fields(const nq_options *options, nq_error *err)
{
    if (!options->fields)
        return NQ_OK;
    json_t *blank = counted_json(&(nq_counted){.unique = options->choices.unique});
    nq_status status = nq_check_fields(blank, options->fields, err);
    json_decref(blank);
    return status;
}

static nq_status deliver(void *context, const nq_counted *counted, nq_error *err)
{
    recipient *r = context;
    nq_invocation *invocation = r->invocation;
    const nq_options *options = &invocation->options;
    NQ_TRY(options->json || options->fields ? nq_print_fields(counted_json(counted), options->fields, err)
                                            : nq_print_count(counted, err));
    invocation->said_stopped = counted->status == NQ_STOPPED;
    if (counted->status == NQ_STOPPED)
        nq_say_stopped(options, invocation->job.stop, &counted->totals);
    if (counted->status == NQ_OK && counted->totals.lacks_count)
        nq_say("warning: %s is all counted, but has no subtotal, as records of other jobs reach across its blocks; the "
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

nq_status nq_command_count(nq_invocation *invocation, nq_error *err)
{
    nq_options *options = &invocation->options;
    nq_boards boards;
    nq_count_request request;
    NQ_TRY(check_fields(options, err));
    NQ_TRY(nq_boards_load_request(options, &boards, &request, err));
    recipient r = {.invocation = invocation};
    NQ_TRY(nq_job_count(&invocation->job, &request, (nq_recipient){deliver, &r}, err));
    nq_say_range_summary(&r.range, options);
    return NQ_OK;
}
