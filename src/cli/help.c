#include "cli/help.h"

#include <stdio.h>

#include "base/text.h"
#include "core/kernels/dispatch.h"
#include "core/methods.h"
#include "run/shards/format.h"

typedef struct {
    const char *usage, *examples;
} page;

static const page pages[] = {
    [NQ_HELP] = {"Counts and lists N-Queens solutions, on one machine or under mpirun or srun.\n"
                 "\n"
                 "  nqueens-mpi N | A..B [options]       count; N in 0..32\n"
                 "  nqueens-mpi -o DIR [options]         resume the run in DIR\n"
                 "  nqueens-mpi list N | DIR [options]   print solutions in lexicographic order\n"
                 "  nqueens-mpi check [N] FILE           are these boards solutions, and all?\n"
                 "  nqueens-mpi estimate N [--cores P]   predict CPU time, wall time and memory\n"
                 "  nqueens-mpi status DIR               progress of a run, live or stopped\n"
                 "  nqueens-mpi verify DIR [--sample M]  check a run, and recount some of it\n"
                 "  nqueens-mpi report DIR [AUDIT...]    total, checks, audits, jobs and subtotals\n"
                 "  nqueens-mpi describe N [options]     for scripts: where that count stands\n"
                 "  nqueens-mpi help COMMAND             one command's options and examples\n",
                 "  nqueens-mpi 8                        92\n"
                 "  nqueens-mpi list 6 --format board    draws its four solutions\n"
                 "  mpirun -np 64 nqueens-mpi 22 -o q22  on 64 ranks, and resumable\n"},
    [NQ_COUNT] = {"nqueens-mpi [count] N | A..B [options]\n"
                  "Counts the solutions for N, 0 to 32, on all cores or on the ranks of a launcher.\n",
                  "  nqueens-mpi 0..16\n"
                  "  nqueens-mpi --board puzzle.txt\n"
                  "  nqueens-mpi 23 -o q23 --time-limit 15m\n"
                  "  mpirun -np 4 nqueens-mpi 17 -k 1 --no-symmetry --schedule static\n"},
    [NQ_LIST] = {"nqueens-mpi list N | DIR [options]\n"
                 "Prints the solutions for N, or those that DIR holds, in lexicographic order.\n",
                 "  nqueens-mpi list 8 --limit 1 --format board\n"
                 "  nqueens-mpi list 8 --unique --format svg >boards.svg\n"
                 "  nqueens-mpi list 8 --one-based --prefix 1,5\n"
                 "  echo g7 a3 | nqueens-mpi list 8 --board -\n"},
    [NQ_CHECK] = {"nqueens-mpi check [N] FILE [options]\n"
                  "Says whether each board in FILE is a solution, none repeats and none is missing.\n"
                  "It reads what list prints and what --board takes. The file - is standard input.\n",
                  "  ./my-solver 8 | nqueens-mpi check -\n"
                  "  echo 2 4 1 3 | nqueens-mpi check - --one-based\n"
                  "  nqueens-mpi check boards.txt --cells 'X-'\n"},
    [NQ_ESTIMATE] = {"nqueens-mpi estimate N | A..B [options]\n"
                     "Times samples on this machine, and predicts CPU time, wall time and memory.\n",
                     "  nqueens-mpi estimate 24 --cores 128\n"
                     "  nqueens-mpi estimate 27 --nodes 8 --cores-per-node 64 --memory-per-node 256G\n"},
    [NQ_STATUS] = {"nqueens-mpi status DIR [options]\n"
                   "Shows how far a run is, what each rank did, and any host that is slow.\n",
                   "  nqueens-mpi status q23\n"
                   "  nqueens-mpi status q23 --json | jq .percent\n"},
    [NQ_VERIFY] = {"nqueens-mpi verify DIR [options]\n"
                   "Checks a run's records, total and solutions, and can recount some of it.\n",
                   "  nqueens-mpi verify q23\n"
                   "  mpirun -np 64 nqueens-mpi verify q23 --sample 8 --independent -o audit\n"
                   "  nqueens-mpi verify q23 --against other-site/q23\n"},
    [NQ_REPORT] = {"nqueens-mpi report DIR [AUDIT...] [options]\n"
                   "Prints a page of Markdown: total, checks, audits, cost, jobs and subtotals.\n",
                   "  nqueens-mpi report q23 audit >report.md\n"},
    [NQ_DESCRIBE] = {"nqueens-mpi describe N | A..B | verify DIR [options]\n"
                     "For scripts: takes the arguments of a count or an audit, and says as JSON\n"
                     "where that stands. It changes nothing.\n",
                     "  nqueens-mpi describe 23 -o q23 --fields units_done,finished\n"},
};

/* "split (by square colour)". An nq_names whose answer lasts until its next call. */
static const char *described_method(int index)
{
    static nq_phrase phrase;
    if (index == NQ_METHOD_AUTO || !nq_method_choice(index))
        return nq_method_choice(index);
    const nq_method_spec *method = nq_method_spec_of((nq_method)index);
    snprintf(phrase.text, sizeof phrase.text, "%s (%s)", method->name, method->summary);
    return phrase.text;
}

/* A heading, or an option, which is shown for the commands that take it. */
static const struct {
    const char *option, *label, *text;
    nq_names choices;  /* that follow the text */
    unsigned left_out; /* commands for which the option has another line */
} lines[] = {
    {.text = "Keeping a run"},
    {"out", "-o, --out DIR", .text = "keep the work in DIR; the same command resumes it"},
    {"time-limit", "--time-limit T", "stop cleanly by then: 90, 15m, 12h, [D-]HH:MM:SS", .left_out = 1 << NQ_ESTIMATE},
    {"part", "--part I/K", .text = "only the I-th of K parts, I from 1"},
    {"section", "--section S", .text = "only the S-th section, whose subtotal a report gives"},
    {"solutions", "--solutions[=FORMAT]", "also write the solutions: ", .choices = nq_shard_format_choice},
    {.text = "Which solutions"},
    {"unique", "--unique", .text = "one for each symmetry class"},
    {"prefix", "--prefix 0,4,7", .text = "only those that start with these columns"},
    {"board", "--board FILE", .text = "only those that fit it: a grid, squares, FEN, CSPLib"},
    {"dark-rows", "--dark-rows 0,1,4,5", .text = "only those with row + column even in exactly these rows"},
    {.text = "Notation"},
    {"cells", "--cells 'Q.x'", .text = "a grid's characters for placed, free and forbidden"},
    {"one-based", "--one-based", .text = "columns count from 1, not 0, in and out"},
    {.text = "Output"},
    {"format", "--format FORMAT", "list them as ", .choices = nq_list_format_choice},
    {"limit", "--limit M", .text = "list at most M solutions"},
    {"json", "--json", .text = "JSON in place of text"},
    {"fields", "--fields NAME,...", .text = "only those values of --json, with tabs between them"},
    {"quiet", "-q, --quiet", .text = "no progress and no summary"},
    {"help", "-h, --help", .text = "this text"},
    {"version", "--version", .text = "the release and the commit"},
    {.text = "Planning with estimate"},
    {"cores", "--cores P", .text = "the wall time on so many cores"},
    {"nodes", "--nodes K", .text = "add the layout that fits, and an sbatch line,"},
    {"cores-per-node", "--cores-per-node C", .text = "for nodes of so many cores"},
    {"memory-per-node", "--memory-per-node M", .text = "and so much memory, such as 256G"},
    {"time-limit", "--time-limit T", "sample that long (10s); longer gives a narrower margin",
     .left_out = ~(1U << NQ_ESTIMATE)},
    {.text = "Checking with verify"},
    {"sample", "--sample M|all", .text = "recount M random records by other code"},
    {"independent", "--independent", .text = "recount by plain recursion, sharing no code"},
    {"seed", "--seed S", .text = "repeat an earlier choice of records"},
    {"dry-run", "--dry-run", .text = "only say what the recount would cost"},
    {"against", "--against OTHER", .text = "compare with another run, section by section"},
    {.text = "Tuning"},
    {"method", "--method METHOD", "", .choices = described_method},
    {"depth", "-k, --depth K", .text = "rows in a prefix"},
    {"no-symmetry", "--no-symmetry", .text = "no weights: a unit's count is a number of solutions"},
    {"schedule", "--schedule SCHEDULE", .text = "dynamic, or static: one equal range for each thread"},
    {"chunk", "--chunk U", .text = "hand out U units at a time; by default it adapts"},
    {"kernel", "--kernel KERNEL", "", .choices = nq_kernel_choice},
    {"threads", "--threads T", "for each rank; default: all cores, or 1 under mpirun", .left_out = 1 << NQ_LIST},
    {"silence-limit", "--silence-limit T", .text = "end the job when a rank is silent that long (60s)"},
};

static void print_options(nq_command topic)
{
    const char *heading = NULL; /* that is still to be printed */
    for (size_t i = 0; i < NQ_LENGTH(lines); i++) {
        if (!lines[i].option) {
            heading = lines[i].text;
        } else if (topic == NQ_HELP || (nq_option_commands(lines[i].option) & ~lines[i].left_out) >> topic & 1) {
            if (heading)
                printf("\n%s:\n", heading);
            heading = NULL;
            printf("  %-22s %s%s\n", lines[i].label, lines[i].text,
                   lines[i].choices ? nq_names_text(lines[i].choices).text : "");
        }
    }
}

void nq_print_help(nq_command topic)
{
    printf("%s\nExamples:\n%s", pages[topic].usage, pages[topic].examples);
    print_options(topic);
    puts(topic == NQ_CHECK ? "\nExit codes: 0 each board is a solution and none repeats, even if some are\n"
                             "missing; 3 if not; 2 if the file cannot be read."
                           : "\nExit codes: 0 done; 1 failed; 2 wrong usage or input; 3 a result failed a check;\n"
                             "75 stopped early and can be resumed.");
}
