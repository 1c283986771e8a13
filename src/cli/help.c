#include "cli/help.h"

#include <stdio.h>
#include <string.h>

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
                 "  nqueens-mpi merge DIR [OTHER...]     gather copies, and give the total\n"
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
                  "It takes a solver's output as it is: grids, lists of columns, pairs or squares,\n"
                  "and DIMACS models. Other lines are passed over. The file - is standard input.\n",
                  "  ./my-solver 8 | nqueens-mpi check -\n"
                  "  minizinc -a queens.mzn | nqueens-mpi check - --one-based\n"
                  "  nqueens-mpi check completions.txt --board puzzle.txt\n"
                  "  nqueens-mpi check boards.txt --cells 'X-'\n"},
    [NQ_ESTIMATE] = {"nqueens-mpi estimate N | A..B [options]\n"
                     "Times samples on this machine, and predicts CPU time, wall time and memory.\n",
                     "  nqueens-mpi estimate 24 --cores 128\n"
                     "  nqueens-mpi estimate 27 --nodes 8 --cores-per-node 64 --memory-per-node 256G\n"},
    [NQ_STATUS] = {"nqueens-mpi status DIR [options]\n"
                   "Shows how far a run and its parts are, its jobs at work, and any slow host.\n",
                   "  nqueens-mpi status q23\n"
                   "  nqueens-mpi status q23 --json | jq .percent\n"},
    [NQ_MERGE] = {"nqueens-mpi merge DIR [OTHER...] [options]\n"
                  "Copies into DIR what it lacks of other directories of the same run or audit,\n"
                  "and prints the total. It counts nothing: if units are missing, it exits 75.\n",
                  "  nqueens-mpi merge q23\n"
                  "  nqueens-mpi merge q23 site-a/q23 site-b/q23\n"},
    [NQ_VERIFY] = {"nqueens-mpi verify DIR [options]\n"
                   "Checks a run's records, total and solutions, and can recount some of it.\n",
                   "  nqueens-mpi verify q23\n"
                   "  nqueens-mpi verify q23 --so-far --sample 100 -o audit\n"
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

static const char *const headings[] = {
    [NQ_KEEPING] = "Keeping a run", [NQ_WHICH_SOLUTIONS] = "Which solutions", [NQ_NOTATION] = "Notation",
    [NQ_OUTPUT] = "Output",         [NQ_PLANNING] = "Planning with estimate", [NQ_CHECKING] = "Checking with verify",
    [NQ_TUNING] = "Tuning"};

/* What the help of a topic says of an option under a heading, or NULL. */
static const char *text_of(const nq_option *option, nq_command topic, nq_heading heading)
{
    bool for_all = topic == NQ_HELP, has_own = option->estimate_help;
    if (!for_all && !(option->commands >> topic & 1))
        return NULL;
    if (has_own && heading == NQ_PLANNING && (for_all || topic == NQ_ESTIMATE))
        return option->estimate_help;
    return heading == option->heading && !(has_own && topic == NQ_ESTIMATE) ? option->help : NULL;
}

static void print_option(const nq_option *option, const char *text)
{
    nq_short_text letter = {""}, label;
    if (option->letter)
        snprintf(letter.text, sizeof letter.text, "-%c, ", option->letter);
    bool optional = option->traits & NQ_VALUE_IS_OPTIONAL;
    snprintf(label.text, sizeof label.text, "%.4s--%s%s%s%s", letter.text, option->name, optional ? "[=" : " ",
             option->value ? option->value : "", optional ? "]" : "");
    nq_names choices = option->help_choices ? option->help_choices : option->choices;
    printf("  %-22s %s%s\n", label.text, text, choices ? nq_names_text(choices).text : "");
}

static void print_options(nq_command topic)
{
    for (nq_heading heading = 0; heading < NQ_HEADINGS; heading++)
        for (int row = 0, printed = 0; nq_option_at(row); row++) {
            const char *text = text_of(nq_option_at(row), topic, heading);
            if (text && !printed++)
                printf("\n%s:\n", headings[heading]);
            if (text)
                print_option(nq_option_at(row), text);
        }
}

static void print_values_of(const nq_option *option)
{
    for (int i = 0; option->choices && option->choices(i); i++)
        printf(" %s", option->choices(i));
    if (!strcmp(option->value, "FILE") || !strcmp(option->value, "DIR"))
        printf(" %s", option->value);
    putchar('\n');
}

void nq_print_values(void)
{
    const nq_option *option;
    for (int row = 0; (option = nq_option_at(row)); row++) {
        if (!option->value)
            continue;
        printf("--%s%s", option->name, option->traits & NQ_VALUE_IS_OPTIONAL ? "=" : "");
        print_values_of(option);
        if (option->letter) {
            printf("-%c", option->letter);
            print_values_of(option);
        }
    }
}

void nq_print_help(nq_command topic)
{
    printf("%s\nExamples:\n%s", pages[topic].usage, pages[topic].examples);
    print_options(topic);
    puts(topic == NQ_CHECK ? "\nExit codes: 0 each board is a solution and none repeats, even if some are\n"
                             "missing; 3 if not; 2 if the file holds no board, or cannot be read."
                           : "\nExit codes: 0 done; 1 failed; 2 wrong usage or input; 3 a result failed a check;\n"
                             "75 stopped early and can be resumed.");
}
