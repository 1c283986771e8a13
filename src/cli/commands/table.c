#include "cli/commands/table.h"

// clang-format off
static const nq_command_spec table[] = {
    [NQ_COUNT] = {"count", nq_command_count,
        .overview = "  nqueens-mpi N | A..B [options]       count; N in 0..32\n"
                    "  nqueens-mpi -o DIR [options]         resume the run in DIR\n",
        .usage = "nqueens-mpi [count] N | A..B [options]\n"
                 "Counts the solutions for N, 0 to 32, on all cores or on the ranks of a launcher.\n",
        .examples = "  nqueens-mpi 0..16\n"
                    "  nqueens-mpi --board puzzle.txt\n"
                    "  nqueens-mpi 23 -o q23 --time-limit 15m\n"
                    "  mpirun -np 4 nqueens-mpi 17 -k 1 --no-symmetry --schedule static\n"},
    [NQ_LIST] = {"list", nq_command_list, .completes = "DIR",
        .overview = "  nqueens-mpi list N | DIR [options]   print solutions in lexicographic order\n",
        .usage = "nqueens-mpi list N | DIR [options]\n"
                 "Prints the solutions for N, or those that DIR holds, in lexicographic order.\n",
        .examples = "  nqueens-mpi list 8 --limit 1 --format board\n"
                    "  nqueens-mpi list 8 --unique --format svg >boards.svg\n"
                    "  nqueens-mpi list 8 --one-based --prefix 1,5\n"
                    "  echo g7 a3 | nqueens-mpi list 8 --board -\n"},
    [NQ_CHECK] = {"check", nq_command_check, .completes = "FILE",
        .overview = "  nqueens-mpi check [N] FILE           are these boards solutions, and all?\n",
        .usage = "nqueens-mpi check [N] FILE [options]\n"
                 "Says whether each board in FILE is a solution, none repeats and none is missing.\n"
                 "It takes a solver's output as it is: grids, lists of columns, pairs or squares,\n"
                 "and DIMACS models. Other lines are passed over. The file - is standard input.\n",
        .examples = "  ./my-solver 8 | nqueens-mpi check -\n"
                    "  minizinc -a queens.mzn | nqueens-mpi check - --one-based\n"
                    "  nqueens-mpi check completions.txt --board puzzle.txt\n"
                    "  nqueens-mpi check boards.txt --cells 'X-'\n"},
    [NQ_ESTIMATE] = {"estimate", nq_command_estimate, .completes = "DIR",
        .overview = "  nqueens-mpi estimate N | DIR         predict CPU time, wall time and memory\n",
        .usage = "nqueens-mpi estimate N | A..B | DIR [options]\n"
                 "Times samples on this machine, and predicts CPU time, wall time and memory:\n"
                 "of a count, or of what is left of the run in DIR.\n",
        .examples = "  nqueens-mpi estimate 24 --cores 128\n"
                    "  nqueens-mpi estimate q28 --part 3/16\n"
                    "  nqueens-mpi estimate 27 --nodes 8 --cores-per-node 64 --memory-per-node 256G\n"},
    [NQ_STATUS] = {"status", nq_command_status, .completes = "DIR", .needs_run = true,
        .overview = "  nqueens-mpi status DIR               progress of a run, live or stopped\n",
        .usage = "nqueens-mpi status DIR [options]\n"
                 "Shows how far a run and its parts are, its jobs at work, and any slow host.\n",
        .examples = "  nqueens-mpi status q23\n"
                    "  nqueens-mpi status q23 --json | jq .percent\n"},
    [NQ_MERGE] = {"merge", nq_command_merge, .completes = "DIR", .needs_run = true,
        .overview = "  nqueens-mpi merge DIR [OTHER...]     gather copies, and give the total\n",
        .usage = "nqueens-mpi merge DIR [OTHER...] [options]\n"
                 "Copies into DIR what it lacks of other directories of the same run or audit,\n"
                 "and prints the total. It counts nothing: if units are missing, it exits 75.\n",
        .examples = "  nqueens-mpi merge q23\n"
                    "  nqueens-mpi merge q23 site-a/q23 site-b/q23\n"},
    [NQ_VERIFY] = {"verify", nq_command_verify, .completes = "DIR", .needs_run = true,
        .overview = "  nqueens-mpi verify DIR [--sample M]  check a run, and recount some of it\n",
        .usage = "nqueens-mpi verify DIR [options]\n"
                 "Checks a run's records, total and solutions, and can recount some of it.\n",
        .examples = "  nqueens-mpi verify q23\n"
                    "  nqueens-mpi verify q23 --so-far --sample 100 -o audit\n"
                    "  mpirun -np 64 nqueens-mpi verify q23 --sample 8 --independent -o audit\n"
                    "  nqueens-mpi verify q23 --against other-site/q23\n"},
    [NQ_REPORT] = {"report", nq_command_report, .completes = "DIR", .needs_run = true,
        .overview = "  nqueens-mpi report DIR [AUDIT...]    total, checks, audits, jobs and subtotals\n",
        .usage = "nqueens-mpi report DIR [AUDIT...] [options]\n"
                 "Prints a page of Markdown: total, checks, audits, times, jobs and subtotals.\n",
        .examples = "  nqueens-mpi report q23 audit >report.md\n"},
    [NQ_DESCRIBE] = {"describe", nq_command_describe,
        .overview = "  nqueens-mpi describe N [options]     for scripts: where that count stands\n",
        .usage = "nqueens-mpi describe N | A..B | verify DIR [options]\n"
                 "For scripts: takes the arguments of a count or an audit, and says as JSON\n"
                 "where that stands. It changes nothing.\n",
        .examples = "  nqueens-mpi describe 23 -o q23 --fields units_done,finished\n"},
    [NQ_HELP] = {"help", nq_command_help,
        .overview = "  nqueens-mpi help COMMAND             one command's options and examples\n",
        .usage = "Counts and lists N-Queens solutions, on one machine or under mpirun or srun.\n",
        .examples = "  nqueens-mpi 8                        92\n"
                    "  nqueens-mpi list 6 --format board    draws its four solutions\n"
                    "  mpirun -np 64 nqueens-mpi 22 -o q22  on 64 ranks, and resumable\n"},
    [NQ_SHOW_VERSION] = {"version", nq_command_version, .overview = NULL},
};
// clang-format on

const nq_command_spec *nq_command_spec_of(nq_command command)
{
    return &table[command];
}

const char *nq_command_name(int command)
{
    return (size_t)command < NQ_LENGTH(table) ? table[command].name : NULL;
}
