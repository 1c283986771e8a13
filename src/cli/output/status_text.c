/* What `status` prints for people to read. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/output/say.h"
#include "cli/output/summary.h"
#include "cli/output/text.h"

enum {
    MOST_JOBS = 10,
    MOST_HOSTS_OF_A_JOB = 3,
    MOST_NOTES = 4,
    MOST_RANKS = 16,
    MOST_PARTS = 104,
    PARTS_IN_A_LINE = 8
};

static void print_progress(const nq_inspection *run, const nq_run_status *run_status)
{
    const nq_totals *totals = &run->totals;
    bool complete = nq_totals_is_complete(totals);
    printf("%s: %s, method %s, %s\n", nq_shown_path(run->directory).text, nq_manifest_label(&totals->manifest).text,
           nq_method_name(totals->manifest.problem.method),
           totals->rejected             ? "fails a check"
           : complete                   ? "complete"
           : run_status->live.job_count ? "running"
                                        : "stopped");
    printf("done       %.1f%%, %" PRIu64 " of %" PRIu64 " units\n", nq_totals_percent(totals), totals->units_done,
           totals->units);
    if (complete && nq_manifest_is_audit(&totals->manifest))
        printf("verdict    'report RUN %s' compares it with its run\n", nq_shown_path(run->directory).text);
    else if (complete && totals->rejected)
        printf("total      %s\n", nq_rejection_text(totals));
    else if (complete)
        printf("total      %s, which %s\n", nq_decimal(totals->count).text,
               nq_verdict_text(totals, totals->manifest.problem.least_only));
    else
        printf("time left  %s\n", run_status->left_s < 0 ? "unknown" : nq_duration_text(run_status->left_s).text);
    if (totals->latest_s > 0)
        printf("%-10s %s\n", complete ? "counted" : "last saved", nq_date_text(totals->latest_s).text);
    printf("CPU used   %s hours", nq_decimal_text(totals->cpu_s / 3600, 4).text);
    if (totals->repeats_cpu_s > 0)
        printf(", %.1f%% of it on units that were counted twice", 100 * totals->repeats_cpu_s / totals->cpu_s);
    putchar('\n');
}

/* A log may lack any text. */
static nq_path printable(const char *text)
{
    return nq_shown_path(text ? text : "");
}

static void print_job(const nq_logged_job *job)
{
    const nq_job_start *start = job->start;
    const nq_job_hosts *hosts = job->hosts;
    printf("           since %s: ", nq_date_text(job->began_s).text);
    if (printable(start->slurm_job).text[0])
        printf("Slurm job %s, ", printable(start->slurm_job).text);
    if (job->part_count)
        printf("part %" PRIu32 "/%" PRIu32 ", ", job->parts[0], job->division);
    printf("%" PRIu64 " rank%s on %s", start->ranks, nq_plural(start->ranks),
           printable(hosts->count ? hosts->items[0].host : start->host).text);
    size_t others = 0;
    for (size_t i = 1; i < hosts->count; i++) { /* they are sorted, and one with several kernels repeats */
        nq_path host = printable(hosts->items[i].host);
        if (strcmp(host.text, printable(hosts->items[i - 1].host).text) != 0 && ++others < MOST_HOSTS_OF_A_JOB)
            printf(", %s", host.text);
    }
    if (others >= MOST_HOSTS_OF_A_JOB)
        printf(" and %zu more", others + 1 - MOST_HOSTS_OF_A_JOB);
    putchar('\n');
}

static void print_jobs(const nq_history *live)
{
    size_t count = live->job_count;
    uint64_t threads = 0;
    for (size_t i = 0; i < count; i++)
        threads += live->jobs[i].hosts->threads;
    if (count)
        printf("jobs       %zu at work, with %" PRIu64 " thread%s\n", count, threads, nq_plural(threads));
    for (size_t i = 0; i < NQ_MIN(count, MOST_JOBS); i++)
        print_job(&live->jobs[i]);
    if (count > MOST_JOBS)
        printf("           and %zu more; --json has them all\n", count - MOST_JOBS);
}

/* Those of the unfinished parts that a job is at work on, or else the others, as `sbatch --array` takes them. */
static void print_part_numbers(const char *name, const nq_part_progress *parts, size_t count, bool running)
{
    nq_ranges numbers = {0};
    for (const nq_part_progress *own = parts; own < parts + count; own++)
        if (!own->finished && own->running == running)
            nq_ranges_extend(&numbers, (nq_range){own->part.index, own->part.index + 1});
    if (numbers.count || !running)
        printf(", %s: %s", name, numbers.count ? "" : "none");
    nq_print_numbers(&numbers);
    nq_ranges_free(&numbers);
}

/* Of very many parts, only those that are begun and unfinished get a percentage. */
static void print_division(const nq_part_progress *parts, size_t count)
{
    printf("parts      %" PRIu32, parts->part.count);
    print_part_numbers("running", parts, count, true);
    print_part_numbers("missing", parts, count, false);
    size_t shown = 0;
    for (const nq_part_progress *own = parts; own < parts + count; own++)
        if ((count <= MOST_PARTS || (own->units_done && !own->finished)) && shown++ < MOST_PARTS)
            printf("%s%4" PRIu32 ":%3d%%", shown % PARTS_IN_A_LINE == 1 ? "\n        " : "", own->part.index,
                   (int)own->percent);
    if (shown > MOST_PARTS)
        printf("\n           and %zu more; --json has them all", shown - MOST_PARTS);
    putchar('\n');
}

static void print_parts(const nq_run_status *run_status)
{
    for (size_t first = 0, end = 0; first < run_status->part_count; first = end) {
        while (end < run_status->part_count && run_status->parts[end].part.count == run_status->parts[first].part.count)
            end++;
        print_division(run_status->parts + first, end - first);
    }
}

/* The kernel and the part get a column where they tell ranks apart. */
static void print_ranks(const nq_totals *totals)
{
    const nq_rank_table *table = &totals->by_rank;
    bool divided = totals->manifest.parts.count, mixed = strchr(nq_totals_kernels(totals).text, '+');
    printf("%6s %7s %12s %11s  %s%s%s\n", "rank", "share", "units", "busy", "host", mixed ? "  kernel" : "",
           divided ? "  part" : "");
    for (const nq_rank_total *own = table->entries; own < table->entries + table->count; own++) {
        printf("%6" PRIu32 " %6.1f%% %12" PRIu64 " %11s  %s", own->origin.rank,
               nq_percent(own->units, totals->units_done), own->units, nq_duration_text(own->busy_s).text,
               own->origin.host);
        if (mixed)
            printf("  %s", own->origin.kernel);
        if (divided && own->origin.part)
            printf("  %" PRIu32, own->origin.part);
        putchar('\n');
    }
}

nq_status nq_print_status_text(const nq_options *options, const nq_inspection *run, const nq_run_status *run_status,
                               nq_error *err)
{
    const nq_rank_table *ranks = &run->totals.by_rank;
    size_t dropped = run->ledger.dropped_count;
    print_progress(run, run_status);
    print_jobs(&run_status->live);
    print_parts(run_status);
    if (dropped && !run_status->live.job_count)
        printf("dropped    %zu line%s, the first as %s\n", dropped, nq_plural(dropped),
               nq_shown_path(nq_ledger_describe(&run->ledger, run->ledger.dropped).message).text);
    for (size_t i = 0; i < NQ_MIN(run_status->slow_count, MOST_NOTES); i++)
        printf("note       %s\n", run_status->slow_hosts[i].complaint.text);
    if (run_status->slow_count > MOST_NOTES)
        printf("note       and so on for %zu hosts in all; --json names them\n", run_status->slow_count);
    bool are_few = !ranks->is_folded && ranks->count <= MOST_RANKS;
    if (ranks->count && (options->all_ranks || (are_few && !options->quiet)))
        print_ranks(&run->totals);
    else if (ranks->count && !options->quiet)
        puts("ranks      --ranks shows what each has done");
    return nq_flush_results(err);
}
