/* nqueens-mpi merge DIR [OTHER...] */
#include "job/merge.h"

#include <inttypes.h>
#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/output/json.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"

static nq_status print_result(const nq_options *options, const nq_counted *counted, nq_error *err)
{
    if (options->json || options->fields)
        return nq_print_count_json(counted, options->fields, err);
    return nq_manifest_is_audit(&counted->totals.manifest) ? NQ_OK : nq_print_count(counted, err);
}

static nq_status deliver(void *context, const nq_counted *counted, nq_error *err)
{
    nq_invocation *invocation = context;
    const nq_options *options = &invocation->options;
    const nq_totals *totals = &counted->totals;
    nq_phrase label = nq_manifest_label(&totals->manifest);
    NQ_TRY(print_result(options, counted, err));
    invocation->said_stopped |= counted->status == NQ_STOPPED;
    if (counted->status == NQ_STOPPED)
        nq_say("%s: unfinished, at %.1f%%: %" PRIu64 " of %" PRIu64 " units are missing%s", label.text,
               nq_totals_percent(totals), totals->units - totals->units_done, totals->units,
               totals->lacks_draws ? ", and not all parts have drawn their records" : "");
    else if (counted->status == NQ_OK && !options->quiet && nq_manifest_is_audit(&totals->manifest))
        nq_say("%s: all that was drawn is recounted; 'report RUN %s' compares it with its run", label.text,
               options->directory);
    else if (counted->status == NQ_OK && !options->quiet)
        nq_say_summary(options, counted);
    return NQ_OK;
}

nq_status nq_command_merge(nq_invocation *invocation, nq_error *err)
{
    const nq_options *options = &invocation->options;
    NQ_TRY(nq_check_count_fields(options->fields, false, err));
    return nq_job_merge(&invocation->job,
                        &(nq_merge_request){options->directory, options->further, options->further_count},
                        (nq_recipient){deliver, invocation}, err);
}
