/* nqueens-mpi status DIR */
#include "cli/commands/commands.h"
#include "cli/output/json.h"
#include "cli/output/text.h"

/* A script would take such a result.json for the answer, so the run is not complete until it is written again. */
static nq_status check_results(nq_inspection *run, nq_error *err)
{
    const nq_ledger *ledger = &run->ledger;
    for (const nq_folder *folder = ledger->folders; folder < ledger->folders + ledger->folder_count; folder++)
        if (folder->sum.known && nq_ledger_result_is_wrong(ledger, folder)) {
            run->totals.rejected = true;
            return nq_fail(err, NQ_ERR_CHECK, "%s; the command that made the %s writes it again, and need not count",
                           nq_folder_describe_result(folder).message,
                           nq_manifest_is_audit(&ledger->manifest) ? "audit" : "run");
        }
    return NQ_OK;
}

static nq_status show_run(void *context, nq_inspection *run, nq_error *err)
{
    const nq_options *options = context;
    nq_status checked = nq_totals_check_ledger(&run->totals, &run->ledger, err);
    checked = checked == NQ_OK ? check_results(run, err) : checked;
    nq_run_status run_status = {0};
    nq_status status = nq_run_status_find(run, &run_status, err);
    if (status == NQ_OK)
        status = options->json ? nq_print_status_json(run, &run_status, err)
                               : nq_print_status_text(options, run, &run_status, err);
    nq_run_status_free(&run_status);
    return status == NQ_OK ? checked : status;
}

nq_status nq_command_status(nq_invocation *invocation, nq_error *err)
{
    return nq_job_inspect(&invocation->job,
                          &(nq_inspect_request){.directory = invocation->options.directory,
                                                .takes = NQ_TAKES_COUNT | NQ_TAKES_AUDIT,
                                                .ranges = NQ_ANY_RANGES,
                                                .all_ranks = invocation->options.all_ranks,
                                                .visit = show_run,
                                                .context = &invocation->options},
                          err);
}
