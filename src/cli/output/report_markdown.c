#include "cli/output/report_markdown.h"

#include <stdio.h>
#include <string.h>

#include "cli/output/findings.h"
#include "cli/output/markdown.h"
#include "cli/output/say.h"

enum { MOST_NAMES_IN_A_CELL = 6, SHORT_COMMIT_CHARS = 12 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name that the macro declares. */
#define EACH(item, array)                                                                \
    for (size_t item##_index = 0; item##_index < json_array_size(array); item##_index++) \
        for (const json_t *item = json_array_get(array, item##_index); item; item = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

#define TABLE(...) nq_markdown_table((const char *const[]){__VA_ARGS__, NULL})

/* A job's log is a file that anybody may have edited, so each of these takes a field of any type. */
static const char *text_in(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static long long integer_in(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

static double number_in(const json_t *object, const char *name)
{
    return json_number_value(json_object_get(object, name));
}

static bool flag_in(const json_t *object, const char *name)
{
    return json_is_true(json_object_get(object, name));
}

static void print_title(const json_t *report)
{
    const char *count = text_in(report, "count");
    long long n = integer_in(report, "n"), done = integer_in(report, "units_done"), units = integer_in(report, "units");
    bool restricted = json_is_array(json_object_get(json_object_get(report, "problem"), "board"));
    printf("# N=%lld%s%s", n, restricted ? ", restricted board" : "",
           flag_in(report, "unique") ? ", unique solutions" : "");
    if (integer_in(report, "part"))
        printf(", subtotal of part %lld/%lld", integer_in(report, "part"), integer_in(report, "parts"));
    if (*count)
        printf(": %s\n", count);
    else if (done < units)
        printf(": unfinished, at %.1f%%\n", nq_percent(done, units));
    else
        puts(": the total is withheld, as it fails a check");
}

static void print_problem(const json_t *report)
{
    const json_t *problem = json_object_get(report, "problem"), *board = json_object_get(problem, "board");
    fputs("\nThis is the run in ", stdout);
    nq_markdown_text(text_in(report, "directory"));
    printf(", as nqueens-mpi %s (commit %s) finds it.\n", text_in(report, "version"), text_in(report, "commit"));
    TABLE("Method", "Symmetry", "Depth", "Numbering", "Units", "Sections", "Parts", "Format", "Id");
    nq_markdown_cell("%s", text_in(problem, "method"));
    nq_markdown_cell("%s", flag_in(problem, "symmetry") ? "used" : "not used");
    nq_markdown_cell("%lld", integer_in(problem, "depth"));
    nq_markdown_cell("%lld", integer_in(problem, "numbering"));
    nq_markdown_cell("%lld", integer_in(problem, "units"));
    nq_markdown_cell("%lld", integer_in(report, "sections"));
    nq_markdown_cell("%lld", NQ_MAX(integer_in(problem, "parts"), 1));
    nq_markdown_cell("%lld", integer_in(problem, "format"));
    nq_markdown_cell("%s", text_in(problem, "id"));
    nq_markdown_end_row();
    if (json_array_size(board))
        puts("\nThe board has Q for a placed queen, and x for a cell that is forbidden or attacked:\n");
    EACH (row, board)
        printf("    %s\n", json_string_value(row));
}

static void print_checks(const json_t *report)
{
    puts("\n## Checks");
    TABLE("Check", "Result", "What it asks");
    EACH (check, json_object_get(report, "checks")) {
        const json_t *passed = json_object_get(check, "passed");
        nq_markdown_cell("%s", text_in(check, "check"));
        nq_markdown_cell("%s", json_is_null(passed) ? "open" : json_is_true(passed) ? "passed" : "FAILED");
        nq_markdown_cell("%s", text_in(check, "detail"));
        nq_markdown_end_row();
    }
    const json_t *problems = json_object_get(report, "problems");
    long long count = integer_in(report, "problem_count");
    if (count)
        printf("\nThe checks found %lld problem%s%s:\n\n", count, nq_plural(count),
               (size_t)count > json_array_size(problems) ? ", of which these are the first" : "");
    EACH (problem, problems) {
        fputs("- Problem: ", stdout);
        nq_markdown_text(json_string_value(problem));
        putchar('\n');
    }
}

static void print_audit(const json_t *audit)
{
    const json_t *covered = json_object_get(audit, "covered"), *all = json_object_get(audit, "took_part");
    nq_markdown_cell("%s", text_in(audit, "directory"));
    nq_markdown_cell("%s", flag_in(audit, "independent") ? "independent" : "standard");
    nq_markdown_cell("%s", "");
    EACH (seed, json_object_get(audit, "seeds"))
        printf("%s%lld", seed_index ? ", " : "", json_integer_value(seed));
    nq_markdown_cell("%lld of %lld drawn", integer_in(audit, "recounted_records"), integer_in(audit, "drawn_records"));
    nq_markdown_cell("%s", nq_share_text(number_in(audit, "recounted_share")).text);
    for (const char *const *trait = (const char *const[]){"hosts", "kernels", "layers", NULL}; *trait; trait++)
        nq_markdown_cell("%lld of %lld", integer_in(covered, *trait), integer_in(all, *trait));
    if (integer_in(audit, "differences"))
        nq_markdown_cell("FAILED in %lld", integer_in(audit, "differences"));
    else if (!integer_in(audit, "recounted_records"))
        nq_markdown_cell("%s", flag_in(audit, "complete") ? "nothing compared" : "unfinished; nothing compared");
    else
        nq_markdown_cell("%s", flag_in(audit, "complete") ? "agrees" : "unfinished; agrees so far");
    nq_markdown_end_row();
}

static void print_audits(const json_t *audits)
{
    puts("\n## Audits");
    if (!json_array_size(audits)) {
        puts("\nNone was given.");
        return;
    }
    puts("\nA standard audit recounts by the method's other search. An independent one uses plain recursion, and\n"
         "for the split shares no code with the joins or the weights. A share is of the CPU time of the count.");
    TABLE("Audit", "Kind", "Seed", "Records", "Share", "Hosts", "Kernels", "Layers", "Result");
    EACH (audit, audits)
        print_audit(audit);
}

/* Of the count, or of an audit. */
static void print_cost_row(const char *name, const json_t *subject)
{
    const json_t *work = json_object_get(subject, "work"), *jobs = json_object_get(subject, "jobs");
    double wall_s = 0;
    EACH (job, jobs)
        wall_s += number_in(job, "seconds");
    nq_markdown_cell("%s", name);
    nq_markdown_cell("%s", nq_duration_text(number_in(work, "cpu_seconds")).text);
    nq_markdown_cell("%.3f", number_in(work, "cpu_seconds") / 3600);
    nq_markdown_cell("%zu", json_array_size(jobs));
    nq_markdown_cell("%s", json_array_size(jobs) ? nq_duration_text(wall_s).text : "unknown");
    nq_markdown_cell("%s", text_in(work, "first_record"));
    nq_markdown_cell("%s", text_in(work, "last_record"));
    nq_markdown_end_row();
}

static void print_cost(const json_t *report)
{
    puts("\n## Cost");
    TABLE("Of", "CPU time of the records", "Core-hours", "Logged jobs", "Their wall time", "First record",
          "Last record");
    print_cost_row("the count", report);
    EACH (audit, json_object_get(report, "audits"))
        print_cost_row(text_in(audit, "directory"), audit);
    TABLE("Host of the count", "Kernel", "Units", "Busy");
    EACH (host, json_object_get(report, "hosts")) {
        nq_markdown_cell("%s", text_in(host, "host"));
        nq_markdown_cell("%s", text_in(host, "kernel"));
        nq_markdown_cell("%lld", integer_in(host, "units"));
        nq_markdown_cell("%s", nq_duration_text(number_in(host, "busy_seconds")).text);
        nq_markdown_end_row();
    }
}

/* Twelve digits name a commit, and what follows them says that the sources were modified. */
static void print_name(const char *field, const char *name)
{
    size_t digits = strcmp(field, "commit") ? 0 : strspn(name, "0123456789abcdef");
    size_t shown = NQ_MIN(digits, SHORT_COMMIT_CHARS);
    printf("%.*s", (int)shown, name);
    nq_markdown_text(name + digits);
}

/* A cell with each different value that a job's hosts have in a field. A job that counted nothing has rank 0's. */
static void print_names(const json_t *job, const char *field)
{
    json_t *seen = json_object();
    nq_markdown_cell("%s", "");
    EACH (host, json_object_get(job, "hosts")) {
        const char *name = text_in(host, field);
        if (!json_object_get(seen, name) && json_object_size(seen) < MOST_NAMES_IN_A_CELL) {
            fputs(json_object_size(seen) ? ", " : "", stdout);
            print_name(field, name);
        }
        json_object_set_new(seen, name, json_true());
    }
    if (!json_object_size(seen))
        print_name(field, text_in(job, field));
    if (json_object_size(seen) > MOST_NAMES_IN_A_CELL)
        printf(" and %zu more", json_object_size(seen) - MOST_NAMES_IN_A_CELL);
    json_decref(seen);
}

static void print_job(size_t number, const json_t *job)
{
    const char *cluster = text_in(job, "slurm_cluster"), *cause = text_in(job, "cause");
    const json_t *parts = json_object_get(job, "parts");
    nq_markdown_cell("%zu", number);
    nq_markdown_cell("%s", text_in(job, "began"));
    nq_markdown_cell("%s", text_in(job, "ended"));
    nq_markdown_cell("%s%s%s", text_in(job, "slurm_job"), *cluster ? " on " : "", cluster);
    nq_markdown_cell("%s", "");
    for (size_t i = 0; i < NQ_MIN(json_array_size(parts), MOST_NAMES_IN_A_CELL); i++)
        printf("%s%lld", i ? ", " : "", json_integer_value(json_array_get(parts, i)));
    if (json_array_size(parts) > MOST_NAMES_IN_A_CELL)
        printf(" and %zu more", json_array_size(parts) - MOST_NAMES_IN_A_CELL);
    nq_markdown_cell("%lld", integer_in(job, "units"));
    nq_markdown_cell("%s", nq_duration_text(number_in(job, "cpu_seconds")).text);
    nq_markdown_cell("%s%s%s", text_in(job, "ending"), *cause ? ": " : "", cause);
    nq_markdown_end_row();
}

static void print_equipment(size_t number, const json_t *job)
{
    nq_markdown_cell("%zu", number);
    print_names(job, "host");
    nq_markdown_cell("%lld", integer_in(job, "ranks"));
    nq_markdown_cell("%lld", integer_in(job, "threads"));
    print_names(job, "cpu");
    print_names(job, "kernel");
    nq_markdown_cell("%s", text_in(job, "version"));
    print_names(job, "commit");
    print_names(job, "compiler");
    nq_markdown_cell("%s", text_in(job, "mpi"));
    nq_markdown_end_row();
}

/* Of the count, or of an audit. */
static void print_jobs(const json_t *subject)
{
    const json_t *jobs = json_object_get(subject, "jobs"), *unlogged = json_object_get(subject, "unlogged_work");
    const json_t *repeated = json_object_get(subject, "repeated_work");
    if (integer_in(unlogged, "units"))
        printf("\nNo log says which jobs counted %lld of the units, in %s of CPU time from %s to %s.\n",
               integer_in(unlogged, "units"), nq_duration_text(number_in(unlogged, "cpu_seconds")).text,
               text_in(unlogged, "first_record"), text_in(unlogged, "last_record"));
    if (integer_in(repeated, "units"))
        printf("\nJobs that repeated each other's work counted %lld units again, in a further %s of CPU time.\n",
               integer_in(repeated, "units"), nq_duration_text(number_in(repeated, "cpu_seconds")).text);
    if (!json_array_size(jobs))
        return;
    TABLE("Job", "Began", "Ended", "Slurm job", "Parts", "Units added", "CPU time", "Ending");
    EACH (job, jobs)
        print_job(job_index + 1, job);
    TABLE("Job", "Hosts", "Ranks", "Threads in all", "CPUs", "Kernels", "Release", "Commit", "Compiler", "MPI");
    EACH (job, jobs)
        print_equipment(job_index + 1, job);
}

static void print_subtotals(const json_t *report)
{
    printf("\n## Subtotals\n\nAny run of this problem and numbering%s has the same subtotals, and `--section S` counts "
           "one alone.\n",
           integer_in(report, "part") ? ", in this part," : "");
    TABLE("Section", "Subtotal");
    long long last = 0;
    EACH (subtotal, json_object_get(report, "subtotals")) {
        const json_t *joint = json_object_get(subtotal, "joint");
        long long section = integer_in(subtotal, "section");
        const char *count = text_in(joint ? joint : subtotal, "count");
        if (section <= last)
            continue;
        last = joint ? integer_in(joint, "last_section") : section;
        nq_markdown_cell("%lld", section);
        if (joint)
            printf(" to %lld together", last);
        nq_markdown_cell("%s", *count ? count : "unknown");
        nq_markdown_end_row();
    }
}

nq_status nq_print_report_page(const json_t *report, nq_error *err)
{
    const json_t *audits = json_object_get(report, "audits");
    print_title(report);
    print_problem(report);
    print_checks(report);
    print_audits(audits);
    print_cost(report);
    puts("\n## Jobs");
    print_jobs(report);
    EACH (audit, audits) {
        fputs("\n### Jobs of the audit ", stdout);
        nq_markdown_text(text_in(audit, "directory"));
        putchar('\n');
        print_jobs(audit);
    }
    print_subtotals(report);
    return nq_flush_results(err);
}
