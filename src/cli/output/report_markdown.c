#include "cli/output/report_markdown.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/name_index.h"
#include "cli/output/findings.h"
#include "cli/output/markdown.h"
#include "cli/output/report_checks.h"
#include "cli/output/say.h"
#include "os/build.h"

enum { MOST_NAMES_IN_A_CELL = 6, SHORT_COMMIT_CHARS = 12 };

#define TABLE(...) nq_markdown_table((const char *const[]){__VA_ARGS__, NULL})

/* A log may lack any text. */
static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void print_title(const nq_totals *totals)
{
    const nq_problem *problem = &totals->manifest.problem;
    nq_answer answer = nq_totals_answer(totals);
    nq_part part = nq_parts_only(&totals->manifest.parts);
    printf("# N=%d%s%s", problem->board.n, problem->restricted ? ", restricted board" : "",
           answer.unique ? ", unique solutions" : "");
    if (part.index)
        printf(", subtotal of part %" PRIu32 "/%" PRIu32, part.index, part.count);
    if (answer.has_count)
        printf(": %s\n", nq_decimal(answer.count).text);
    else if (totals->units_done < totals->units)
        printf(": unfinished, at %.1f%%\n", nq_totals_percent(totals));
    else
        puts(": the total is withheld, as it fails a check");
}

static void print_problem(const nq_inspection *run)
{
    const nq_manifest *manifest = &run->ledger.manifest;
    const nq_problem *problem = &manifest->problem;
    fputs("\nThis is the run in ", stdout);
    nq_markdown_text(run->directory);
    printf(", as nqueens-mpi %s (commit %s) finds it.\n", nq_version(), nq_this_build.commit);
    TABLE("Method", "Symmetry", "Depth", "Numbering", "Units", "Sections", "Parts", "Format", "Id");
    nq_markdown_cell("%s", nq_method_name(problem->method));
    nq_markdown_cell("%s", problem->symmetry ? "used" : "not used");
    nq_markdown_cell("%d", problem->depth);
    nq_markdown_cell("%d", problem->numbering);
    nq_markdown_cell("%" PRIu64, manifest->units);
    nq_markdown_cell("%" PRIu32, nq_manifest_sections(manifest));
    nq_markdown_cell("%" PRIu32, NQ_MAX(manifest->parts.count, 1));
    nq_markdown_cell("%d", manifest->format);
    nq_markdown_cell("%08" PRIx32, nq_manifest_id(manifest));
    nq_markdown_end_row();
    if (!problem->restricted || !problem->board.n)
        return;
    puts("\nThe board has Q for a placed queen, and x for a cell that is forbidden or attacked:\n");
    for (int row = 0; row < problem->board.n; row++)
        printf("    %s\n", nq_manifest_row(&problem->board, row).text);
}

static void print_checks(const nq_inspection *run, const nq_report *report)
{
    static const char *const outcomes[] = {[NQ_PASSED] = "passed", [NQ_FAILED] = "FAILED", [NQ_UNDECIDED] = "open"};
    nq_report_checks checks = nq_report_checks_of(run, report);
    puts("\n## Checks");
    TABLE("Check", "Result", "What it asks");
    for (const nq_report_check *check = checks.items; check < checks.items + checks.count; check++) {
        nq_markdown_cell("%s", check->name);
        nq_markdown_cell("%s", outcomes[check->outcome]);
        nq_markdown_cell("%s", check->detail.message);
        nq_markdown_end_row();
    }
    size_t count = report->findings.count;
    if (count)
        printf("\nThe checks found %zu fault%s%s:\n\n", count, nq_plural(count),
               count > NQ_KEPT_FINDINGS ? ", of which these are the first" : "");
    for (size_t i = 0; i < NQ_MIN(count, NQ_KEPT_FINDINGS); i++) {
        fputs("- Fault: ", stdout);
        nq_markdown_text(report->findings.first[i].message);
        putchar('\n');
    }
}

static void print_audit(const nq_audit_report *audit)
{
    const nq_coverage *coverage = &audit->recount.coverage;
    nq_markdown_cell("%s", audit->directory);
    nq_markdown_cell("%s", audit->recount.manifest.problem.independent ? "independent" : "standard");
    nq_markdown_cell("%s", "");
    for (size_t i = 0; i < audit->seed_count; i++)
        printf("%s%" PRIu64, i ? ", " : "", audit->seeds[i]);
    nq_markdown_cell("%zu of %zu drawn", coverage->records, audit->recount.drawn);
    nq_markdown_cell("%s", nq_share_text(coverage->share).text);
    for (nq_factor factor = 0; factor < NQ_FACTORS; factor++)
        nq_markdown_cell("%zu of %zu", coverage->covered[factor], coverage->present[factor]);
    if (audit->differences)
        nq_markdown_cell("FAILED in %zu", audit->differences);
    else if (!coverage->records)
        nq_markdown_cell("%s", audit->complete ? "nothing compared" : "unfinished; nothing compared");
    else
        nq_markdown_cell("%s", audit->complete ? "agrees" : "unfinished; agrees so far");
    nq_markdown_end_row();
}

static void print_audits(const nq_report *report)
{
    puts("\n## Audits");
    if (!report->audit_count) {
        puts("\nNone was given.");
        return;
    }
    puts("\nA standard audit recounts by the method's other search. An independent one uses plain recursion, and\n"
         "shares no code with method split. A share is of the CPU time of the count.");
    TABLE("Audit", "Kind", "Seed", "Records", "Share", "Hosts", "Kernels", "Layers", "Result");
    for (size_t i = 0; i < report->audit_count; i++)
        print_audit(&report->audits[i]);
}

/* Of the count, or of an audit. */
static void print_cost_row(const char *name, const nq_history *history)
{
    double wall_s = 0;
    for (size_t i = 0; i < history->job_count; i++)
        wall_s += history->jobs[i].ended_s - history->jobs[i].began_s;
    nq_markdown_cell("%s", name);
    nq_markdown_cell("%s", nq_duration_text(history->all.cpu_s).text);
    nq_markdown_cell("%.3f", history->all.cpu_s / 3600);
    nq_markdown_cell("%zu", history->job_count);
    nq_markdown_cell("%s", history->job_count ? nq_duration_text(wall_s).text : "unknown");
    nq_markdown_cell("%s", nq_date_text(history->all.first_s).text);
    nq_markdown_cell("%s", nq_date_text(history->all.last_s).text);
    nq_markdown_end_row();
}

static void print_cost(const nq_report *report)
{
    puts("\n## Cost");
    TABLE("Of", "CPU time of the records", "Core-hours", "Logged jobs", "Their wall time", "First record",
          "Last record");
    print_cost_row("the count", &report->history);
    for (size_t i = 0; i < report->audit_count; i++)
        print_cost_row(report->audits[i].directory, &report->audits[i].history);
    TABLE("Host of the count", "Kernel", "Units", "Busy");
    for (size_t i = 0; i < report->hosts.count; i++) {
        const nq_rank_total *host = &report->hosts.entries[i];
        nq_markdown_cell("%s", host->origin.host);
        nq_markdown_cell("%s", host->origin.kernel);
        nq_markdown_cell("%" PRIu64, host->units);
        nq_markdown_cell("%s", nq_duration_text(host->busy_s).text);
        nq_markdown_end_row();
    }
}

static void print_job(size_t number, const nq_logged_job *job)
{
    const char *cluster = or_empty(job->start->slurm_cluster), *cause = or_empty(job->cause);
    nq_markdown_cell("%zu", number);
    nq_markdown_cell("%s", nq_date_text(job->began_s).text);
    nq_markdown_cell("%s", job->live ? "" : nq_date_text(job->ended_s).text);
    nq_markdown_cell("%s%s%s", or_empty(job->start->slurm_job), *cluster ? " on " : "", cluster);
    nq_markdown_cell("%s", "");
    for (size_t i = 0; i < NQ_MIN(job->part_count, MOST_NAMES_IN_A_CELL); i++)
        printf("%s%" PRIu32, i ? ", " : "", job->parts[i]);
    if (job->part_count > MOST_NAMES_IN_A_CELL)
        printf(" and %zu more", job->part_count - MOST_NAMES_IN_A_CELL);
    nq_markdown_cell("%" PRIu64, job->units);
    nq_markdown_cell("%s", nq_duration_text(job->cpu_s).text);
    nq_markdown_cell("%s%s%s", job->ending, *cause ? ": " : "", cause);
    nq_markdown_end_row();
}

/* The texts in which a job's hosts can differ. */
typedef enum { HOST, CPU, KERNEL, COMMIT, COMPILER } host_column;

static const char *name_in(const nq_job_host *host, host_column column)
{
    const char *const names[] = {host->host, host->cpu, host->kernel, host->commit, host->compiler};
    return or_empty(names[column]);
}

/* Twelve digits name a commit, and what follows them says that the sources were modified. */
static void print_name(const char *name, host_column column)
{
    size_t digits = column == COMMIT ? strspn(name, "0123456789abcdef") : 0;
    printf("%.*s", (int)NQ_MIN(digits, SHORT_COMMIT_CHARS), name);
    nq_markdown_text(name + digits);
}

/* A cell with each different name that a job's hosts have. A job that counted nothing has only rank 0's. False when out
 * of memory. */
static bool print_names(const nq_logged_job *job, host_column column)
{
    nq_markdown_cell("%s", "");
    if (!job->hosts->count) {
        nq_job_host master = {.host = job->start->host, .commit = job->start->commit, .compiler = job->start->compiler};
        print_name(name_in(&master, column), column);
    }
    nq_name_index seen = {0};
    bool fine = true;
    for (size_t i = 0; fine && i < job->hosts->count; i++) {
        const char *name = name_in(&job->hosts->items[i], column);
        size_t before = seen.count, number;
        fine = nq_name_index_find(&seen, name, strlen(name), &number);
        if (seen.count > before && before < MOST_NAMES_IN_A_CELL) {
            fputs(before ? ", " : "", stdout);
            print_name(name, column);
        }
    }
    if (seen.count > MOST_NAMES_IN_A_CELL)
        printf(" and %zu more", seen.count - MOST_NAMES_IN_A_CELL);
    nq_name_index_free(&seen);
    return fine;
}

static nq_status print_equipment(size_t number, const nq_logged_job *job, nq_error *err)
{
    nq_markdown_cell("%zu", number);
    bool fine = print_names(job, HOST);
    nq_markdown_cell("%" PRIu64, job->start->ranks);
    nq_markdown_cell("%" PRIu64, job->hosts->threads);
    fine &= print_names(job, CPU);
    fine &= print_names(job, KERNEL);
    nq_markdown_cell("%s", or_empty(job->start->version));
    fine &= print_names(job, COMMIT);
    fine &= print_names(job, COMPILER);
    nq_markdown_cell("%s", or_empty(job->start->mpi));
    nq_markdown_end_row();
    return fine ? NQ_OK : nq_fail_memory(err);
}

/* Of the count, or of an audit. */
static nq_status print_jobs(const nq_history *history, nq_error *err)
{
    const nq_dated_work *unlogged = &history->unlogged, *repeated = &history->repeated;
    if (unlogged->units)
        printf("\nNo log says which jobs counted %" PRIu64 " of the units, in %s of CPU time from %s to %s.\n",
               unlogged->units, nq_duration_text(unlogged->cpu_s).text, nq_date_text(unlogged->first_s).text,
               nq_date_text(unlogged->last_s).text);
    if (repeated->units)
        printf("\nJobs that repeated each other's work counted %" PRIu64 " units again, in a further %s of CPU time.\n",
               repeated->units, nq_duration_text(repeated->cpu_s).text);
    if (!history->job_count)
        return NQ_OK;
    TABLE("Job", "Began", "Ended", "Slurm job", "Parts", "Units added", "CPU time", "Ending");
    for (size_t i = 0; i < history->job_count; i++)
        print_job(i + 1, &history->jobs[i]);
    TABLE("Job", "Hosts", "Ranks", "Threads in all", "CPUs", "Kernels", "Release", "Commit", "Compiler", "MPI");
    for (size_t i = 0; i < history->job_count; i++)
        NQ_TRY(print_equipment(i + 1, &history->jobs[i], err));
    return NQ_OK;
}

static void print_subtotals(const nq_inspection *run, const nq_report *report)
{
    printf("\n## Subtotals\n\nAny run of this problem and numbering%s has the same subtotals, and `--section S` counts "
           "one alone.\n",
           nq_parts_only(&run->totals.manifest.parts).index ? ", in this part," : "");
    size_t known = 0;
    for (size_t i = 0; i < report->subtotal_count; i++)
        known += report->subtotals[i].complete;
    if (known < report->subtotal_count)
        puts(known ? "A section without a row has no subtotal yet." : "No section has a subtotal yet.");
    if (known)
        TABLE("Section", "Subtotal");
    for (const nq_subtotal *sum = report->subtotals; sum < report->subtotals + report->subtotal_count; sum++) {
        if (!sum->complete)
            continue;
        nq_markdown_cell("%" PRIu32, sum->first);
        if (sum->last > sum->first)
            printf(" to %" PRIu32 " together", sum->last);
        nq_markdown_cell("%s", nq_decimal(sum->count).text);
        nq_markdown_end_row();
    }
}

nq_status nq_print_report_markdown(const nq_inspection *run, const nq_report *report, nq_error *err)
{
    print_title(&run->totals);
    print_problem(run);
    print_checks(run, report);
    print_audits(report);
    print_cost(report);
    puts("\n## Jobs");
    NQ_TRY(print_jobs(&report->history, err));
    for (size_t i = 0; i < report->audit_count; i++) {
        fputs("\n### Jobs of the audit ", stdout);
        nq_markdown_text(report->audits[i].directory);
        putchar('\n');
        NQ_TRY(print_jobs(&report->audits[i].history, err));
    }
    print_subtotals(run, report);
    return nq_flush_results(err);
}
