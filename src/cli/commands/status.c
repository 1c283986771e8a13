/* nqueens-mpi status DIR */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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
    if (!left || !totals->units_done)
        return left ? -1 : 0;
    double busy_s = 0;
    for (size_t rank = 0; rank < totals->rank_count; rank++)
        busy_s += totals->of_rank[rank].busy_s;
    return busy_s / (double)totals->units_done * (double)left / recent_threads(&run->ledger);
}

/* The parts that are not finished, as ranges of their numbers. */
static bool find_missing_parts(const nq_ledger *ledger, nq_ranges *missing)
{
    const nq_manifest *m = &ledger->manifest;
    uint64_t *done = calloc(m->part.count + 1, sizeof *done);
    bool fine = done != NULL;
    for (size_t i = 0; fine && i < ledger->folder_count; i++)
        done[ledger->folders[i].part.index] = ledger->folders[i].units_done;
    for (nq_part part = {1, m->part.count}; fine && part.index <= part.count; part.index++) {
        if (done[part.index] == nq_part_units(part, m->units, m->block_units))
            continue;
        if (missing->count && missing->items[missing->count - 1].end == part.index)
            missing->items[missing->count - 1].end++;
        else
            fine = nq_ranges_add(missing, (nq_range){part.index, part.index + 1});
    }
    free(done);
    return fine;
}

static nq_status print_json(const nq_inspection *run, const nq_ranges *missing_parts, nq_error *err)
{
    const nq_totals *totals = &run->totals;
    json_t *parts = json_array();
    for (size_t i = 0; i < missing_parts->count; i++)
        for (uint64_t part = missing_parts->items[i].begin; part < missing_parts->items[i].end; part++)
            json_array_append_new(parts, json_integer((json_int_t)part));
    double left_s = time_left_s(run);
    json_t *more = json_pack("{sb sf so so sI}", "live", run->live, "percent",
                             nq_percent(totals->units_done, nq_totals_units(totals)), "seconds_left",
                             left_s < 0 ? json_null() : json_real(left_s), "missing_parts", parts, "dropped_records",
                             (json_int_t)run->ledger.dropped_count);
    return nq_print_run_json(&run->totals, more, err);
}

/* In the form that sbatch --array takes. */
static void print_missing_parts(const nq_ranges *missing, uint32_t parts)
{
    printf("parts      %" PRIu32 ", missing: %s", parts, missing->count ? "" : "none");
    for (size_t i = 0; i < missing->count; i++) {
        printf("%s%" PRIu64, i ? "," : "", missing->items[i].begin);
        if (nq_range_size(missing->items[i]) > 1)
            printf("-%" PRIu64, missing->items[i].end - 1);
    }
    putchar('\n');
}

static nq_status print_text(const nq_options *options, const nq_inspection *run, const nq_ranges *missing_parts,
                            nq_error *err)
{
    const nq_totals *totals = &run->totals;
    bool complete = nq_totals_is_complete(totals);
    double left_s = time_left_s(run);
    printf("%s: N=%d, method %s, %s\n", run->directory, totals->manifest.problem.board.n,
           nq_method_name(totals->manifest.problem.method),
           totals->rejected ? "fails a check"
           : complete       ? "complete"
           : run->live      ? "running"
                            : "stopped");
    printf("done       %.1f%%, %" PRIu64 " of %" PRIu64 " units\n",
           nq_percent(totals->units_done, nq_totals_units(totals)), totals->units_done, nq_totals_units(totals));
    if (complete && totals->rejected)
        printf("total      %s\n", nq_rejection_text(totals));
    else if (complete)
        printf("total      %s, which %s\n", nq_decimal(totals->count).text,
               nq_verdict_text(totals, totals->manifest.problem.least_only));
    else
        printf("time left  %s\n", left_s < 0 ? "unknown" : nq_duration_text(left_s).text);
    printf("CPU used   %.4g hours\n", totals->cpu_s / 3600);
    if (totals->manifest.part.count)
        print_missing_parts(missing_parts, totals->manifest.part.count);
    if (run->ledger.dropped_count && !run->live)
        printf("dropped    %zu line%s; verify says why\n", run->ledger.dropped_count,
               nq_plural(run->ledger.dropped_count));
    if (totals->rank_count && !options->quiet)
        printf("%6s %7s %12s %11s  %s\n", "rank", "share", "units", "busy", "host");
    for (size_t rank = 0; !options->quiet && rank < totals->rank_count; rank++)
        printf("%6zu %6.1f%% %12" PRIu64 " %11s  %s\n", rank,
               nq_percent(totals->of_rank[rank].units, totals->units_done), totals->of_rank[rank].units,
               nq_duration_text(totals->of_rank[rank].busy_s).text, totals->of_rank[rank].origin.host);
    return nq_flush_results(err);
}

static nq_status show_run(void *context, nq_inspection *run, nq_error *err)
{
    const nq_options *options = context;
    nq_status checked = nq_totals_check_ledger(&run->totals, &run->ledger, err);
    nq_ranges parts = {0};
    nq_status status = !find_missing_parts(&run->ledger, &parts) ? nq_fail_memory(err)
                       : options->json                           ? print_json(run, &parts, err)
                                                                 : print_text(options, run, &parts, err);
    nq_ranges_free(&parts);
    return status == NQ_OK ? checked : status;
}

nq_status nq_command_status(nq_invocation *invocation, nq_error *err)
{
    return nq_job_inspect(
        &invocation->job,
        &(nq_inspect_request){invocation->options.directory, NQ_ANY_RANGES, show_run, &invocation->options}, err);
}
