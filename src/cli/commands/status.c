/* nqueens-mpi status DIR */
#include "cli/commands/commands.h"
#include "cli/output/json.h"
#include "cli/output/status_text.h"

static json_t *parts_json(const nq_inspection *run, const nq_standing *standing)
{
    json_t *missing = json_array(), *running = json_array(), *all = json_array();
    for (const nq_part_standing *own = standing->parts; own < standing->parts + standing->part_count; own++) {
        bool is_main = own->part.count == run->ledger.manifest.parts.count;
        if (is_main && !own->finished)
            json_array_append_new(missing, json_integer(own->part.index));
        if (is_main && own->running)
            json_array_append_new(running, json_integer(own->part.index));
        json_array_append_new(all, json_pack("{si si sI sI sb}", "part", (int)own->part.index, "parts",
                                             (int)own->part.count, "units", (json_int_t)own->units, "units_done",
                                             (json_int_t)own->units_done, "running", own->running));
    }
    return json_pack("{so so so}", "missing_parts", missing, "running_parts", running, "per_part", all);
}

static nq_status print_json(const nq_inspection *run, const nq_standing *standing, nq_error *err)
{
    const nq_totals *totals = &run->totals;
    json_t *slow_hosts = json_array();
    for (size_t i = 0; i < standing->slow_count; i++)
        json_array_append_new(slow_hosts, nq_json_text(standing->slow_hosts[i].host));
    json_t *more = json_pack("{sb sf so sI sf so sO}", "live", json_array_size(standing->jobs) > 0, "percent",
                             nq_percent(totals->units_done, totals->units), "seconds_left",
                             standing->left_s < 0 ? json_null() : json_real(standing->left_s), "dropped_records",
                             (json_int_t)run->ledger.dropped_count, "repeated_cpu_seconds", totals->repeats_cpu_s,
                             "slow_hosts", slow_hosts, "jobs", standing->jobs);
    return nq_print_run_json(totals, nq_json_extend(more, parts_json(run, standing)), err);
}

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
    nq_standing standing = {0};
    nq_status status = nq_standing_find(run, &standing, err);
    if (status == NQ_OK)
        status = options->json ? print_json(run, &standing, err) : nq_print_status_page(options, run, &standing, err);
    nq_standing_free(&standing);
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
