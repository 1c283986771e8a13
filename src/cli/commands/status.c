/* nqueens-mpi status DIR */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/output/json.h"
#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "job/inspect.h"

static const double RECENT_S = 120;

/* How many threads were at work, on average, just before the latest record. */
static double recent_threads(const nq_ledger *ledger)
{
    double latest_s = 0, busy_s = 0;
    for (size_t i = 0; i < ledger->record_count; i++)
        latest_s = fmax(latest_s, ledger->records[i].record.finished_at_s);
    double earliest_s = latest_s;
    for (size_t i = 0; i < ledger->record_count; i++) {
        const nq_filed_record *filed = &ledger->records[i];
        double from_s = fmax(filed->record.finished_at_s - filed->record.seconds, latest_s - RECENT_S);
        if (from_s < filed->record.finished_at_s) {
            busy_s += filed->record.finished_at_s - from_s;
            earliest_s = fmin(earliest_s, from_s);
        }
    }
    return earliest_s < latest_s ? fmax(busy_s / (latest_s - earliest_s), 1) : 1;
}

/* On as many threads as were last at work. Negative if there is nothing to go by. */
static double time_left_s(const nq_inspection *run)
{
    const nq_totals *totals = &run->totals;
    uint64_t left = nq_totals_units(totals) - totals->units_done;
    if (!left || !totals->units_done || totals->lacks_draws)
        return nq_totals_is_complete(totals) ? 0 : -1;
    double busy_s = 0;
    for (size_t rank = 0; rank < totals->rank_count; rank++)
        busy_s += totals->of_rank[rank].busy_s;
    return busy_s / (double)totals->units_done * (double)left / recent_threads(&run->ledger);
}

/* The parts that are not finished, as ranges of their numbers. */
static bool find_missing_parts(const nq_ledger *ledger, nq_ranges *missing)
{
    const nq_manifest *m = &ledger->manifest;
    bool *done = calloc(m->part.count + 1, sizeof *done), fine = done != NULL, audit = nq_manifest_is_audit(m);
    for (const nq_folder *folder = ledger->folders; fine && folder < ledger->folders + ledger->folder_count; folder++)
        done[folder->part.index] = !nq_folder_units_left(folder) && (!audit || folder->draw.exists);
    for (nq_part part = {1, m->part.count}; fine && part.index <= part.count; part.index++)
        if (!done[part.index] && (audit || nq_part_units(part, m->units, m->block_units)))
            fine = nq_ranges_join(missing, (nq_range){part.index, part.index + 1});
    free(done);
    return fine;
}

/* That of all the run's jobs together. False when out of memory. */
static bool find_effort(const nq_ledger *ledger, nq_effort *effort)
{
    size_t *host_of_origin = calloc(ledger->origin_count + 1, sizeof *host_of_origin);
    bool fine = host_of_origin != NULL;
    for (size_t i = 0; fine && i < ledger->origin_count; i++)
        fine = nq_effort_find_host(effort, ledger->origins[i].host, &host_of_origin[i]);
    for (const nq_filed_record *filed = ledger->records; fine && filed < ledger->records + ledger->record_count;
         filed++)
        nq_effort_add(effort, host_of_origin[filed->origin], &filed->record, ledger->manifest.units);
    free(host_of_origin);
    return fine;
}

static nq_status print_json(const nq_inspection *run, const nq_ranges *missing_parts, const nq_effort *effort,
                            nq_error *err)
{
    const nq_totals *totals = &run->totals;
    double left_s = time_left_s(run);
    json_t *more = json_pack(
        "{sb sf so so sI so}", "live", run->live, "percent", nq_percent(totals->units_done, nq_totals_units(totals)),
        "seconds_left", left_s < 0 ? json_null() : json_real(left_s), "missing_parts", nq_numbers_json(missing_parts),
        "dropped_records", (json_int_t)run->ledger.dropped_count, "slow_hosts", nq_slow_hosts_json(effort));
    return nq_print_run_json(&run->totals, more, err);
}

static void print_missing_parts(const nq_ranges *missing, uint32_t parts)
{
    printf("parts      %" PRIu32 ", missing: %s", parts, missing->count ? "" : "none");
    nq_print_numbers(missing);
    putchar('\n');
}

/* The kernel and the part get a column where they tell ranks apart. */
static void print_ranks(const nq_totals *totals)
{
    bool divided = totals->manifest.part.count, mixed = strchr(nq_totals_kernels(totals).text, '+');
    printf("%6s %7s %12s %11s  %s%s%s\n", "rank", "share", "units", "busy", "host", mixed ? "  kernel" : "",
           divided ? "  part" : "");
    for (const nq_rank_total *own = totals->of_rank; own < totals->of_rank + totals->rank_count; own++) {
        printf("%6" PRIu32 " %6.1f%% %12" PRIu64 " %11s  %s", own->origin.rank,
               nq_percent(own->units, totals->units_done), own->units, nq_duration_text(own->busy_s).text,
               own->origin.host);
        if (mixed)
            printf("  %s", own->origin.kernel);
        if (divided)
            printf("  %" PRIu32, own->origin.part);
        putchar('\n');
    }
}

static nq_status print_text(const nq_options *options, const nq_inspection *run, const nq_ranges *missing_parts,
                            const nq_effort *effort, nq_error *err)
{
    const nq_totals *totals = &run->totals;
    bool complete = nq_totals_is_complete(totals);
    double left_s = time_left_s(run);
    printf("%s: %s, method %s, %s\n", nq_shown_path(run->directory).text, nq_manifest_label(&totals->manifest).text,
           nq_method_name(totals->manifest.problem.method),
           totals->rejected ? "fails a check"
           : complete       ? "complete"
           : run->live      ? "running"
                            : "stopped");
    printf("done       %.1f%%, %" PRIu64 " of %" PRIu64 " units\n",
           nq_percent(totals->units_done, nq_totals_units(totals)), totals->units_done, nq_totals_units(totals));
    if (complete && nq_manifest_is_audit(&totals->manifest))
        printf("verdict    'report RUN %s' compares it with its run\n", nq_shown_path(run->directory).text);
    else if (complete && totals->rejected)
        printf("total      %s\n", nq_rejection_text(totals));
    else if (complete)
        printf("total      %s, which %s\n", nq_decimal(totals->count).text,
               nq_verdict_text(totals, totals->manifest.problem.least_only));
    else
        printf("time left  %s\n", left_s < 0 ? "unknown" : nq_duration_text(left_s).text);
    printf("CPU used   %s hours\n", nq_decimal_text(totals->cpu_s / 3600, 4).text);
    if (totals->manifest.part.count)
        print_missing_parts(missing_parts, totals->manifest.part.count);
    if (run->ledger.dropped_count && !run->live)
        printf("dropped    %zu line%s; verify says why\n", run->ledger.dropped_count,
               nq_plural(run->ledger.dropped_count));
    for (size_t host = 0; host < effort->host_count; host++) {
        nq_phrase complaint = nq_effort_complaint(effort, host);
        if (complaint.text[0])
            printf("note       %s\n", complaint.text);
    }
    if (totals->rank_count && !options->quiet)
        print_ranks(totals);
    return nq_flush_results(err);
}

/* A script would take such a result.json for the answer, so the run is not complete until it is written again. */
static nq_status check_results(nq_inspection *run, nq_error *err)
{
    const nq_ledger *ledger = &run->ledger;
    bool audit = nq_manifest_is_audit(&ledger->manifest);
    for (uint32_t i = 0; i < ledger->folder_count; i++) {
        const nq_folder *folder = &ledger->folders[i];
        if (!folder->result.exists || nq_folder_units_left(folder) ||
            (audit ? folder->result.is_json : nq_result_gives(&folder->result, folder->total)))
            continue;
        run->totals.rejected = true;
        return nq_fail(err, NQ_ERR_CHECK, "%s; the command that made the %s writes it again, and need not count",
                       nq_ledger_describe_result(ledger, i).message, audit ? "audit" : "run");
    }
    return NQ_OK;
}

static nq_status show_run(void *context, nq_inspection *run, nq_error *err)
{
    const nq_options *options = context;
    nq_status checked = nq_totals_check_ledger(&run->totals, &run->ledger, err);
    checked = checked == NQ_OK ? check_results(run, err) : checked;
    nq_ranges parts = {0};
    nq_effort effort = {.is_whole = nq_totals_is_complete(&run->totals)};
    bool found = find_missing_parts(&run->ledger, &parts) && find_effort(&run->ledger, &effort);
    nq_status status = !found          ? nq_fail_memory(err)
                       : options->json ? print_json(run, &parts, &effort, err)
                                       : print_text(options, run, &parts, &effort, err);
    nq_effort_free(&effort);
    nq_ranges_free(&parts);
    return status == NQ_OK ? checked : status;
}

nq_status nq_command_status(nq_invocation *invocation, nq_error *err)
{
    return nq_job_inspect(&invocation->job,
                          &(nq_inspect_request){.directory = invocation->options.directory,
                                                .takes = NQ_TAKES_COUNT | NQ_TAKES_AUDIT,
                                                .ranges = NQ_ANY_RANGES,
                                                .visit = show_run,
                                                .context = &invocation->options},
                          err);
}
