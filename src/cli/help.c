#include "cli/help.h"

#include <stdio.h>

#include "base/text.h"
#include "core/kernels/dispatch.h"
#include "core/methods.h"
#include "run/shards/format.h"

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

void nq_print_help(void)
{
    printf("Counts and lists N-Queens solutions, on one machine or under mpirun or srun.\n"
           "\n"
           "  nqueens-mpi N | A..B [options]       count; N in 0..32\n"
           "  nqueens-mpi -o DIR [options]         resume the run in DIR\n"
           "  nqueens-mpi list N | DIR [options]   print solutions in lexicographic order\n"
           "  nqueens-mpi estimate N [--cores P]   predict CPU time, wall time and memory\n"
           "  nqueens-mpi status DIR               progress of a run, live or stopped\n"
           "  nqueens-mpi verify DIR [--sample M]  check a run, and recount some of it\n"
           "  nqueens-mpi report DIR [AUDIT...]    total, checks, audits, jobs and subtotals\n"
           "  nqueens-mpi describe N [options]     for scripts: where that count stands\n"
           "\n"
           "Keeping a run:\n"
           "  -o, --out DIR          keep the run in DIR; the same command again resumes it\n"
           "  --time-limit T         stop cleanly by then: 90, 15m, 12h, [D-]HH:MM:SS\n"
           "  --part I/K             only the I-th of K parts, I from 1\n"
           "  --section S            only the S-th section, whose subtotal a report gives\n"
           "  --solutions[=FORMAT]   also write the solutions: %s\n"
           "\n"
           "Which solutions:\n"
           "  --unique               only the least of each symmetry class\n"
           "  --prefix 0,4,7         only those that start with these columns, from 0\n"
           "  --board FILE           only those that fit it: Q placed, . free, x forbidden\n"
           "  --dark-rows 0,1,4,5    only those with row + column even in exactly these rows\n"
           "\n"
           "Output:\n"
           "  --format FORMAT        for list: columns, board or json\n"
           "  --limit M              for list: at most M solutions\n"
           "  --json                 one object for each N, in place of the number\n"
           "  --fields NAME,...      for a count or describe: only those values of --json\n"
           "  -q, --quiet            no progress and no summary\n"
           "  -h, --help, --version\n"
           "\n"
           "Planning, for estimate:\n"
           "  --nodes K, --cores-per-node C, --memory-per-node 256G\n"
           "                         add the layout that fits, and an sbatch line\n"
           "  --time-limit T         sample that long (10s); longer gives a narrower margin\n"
           "\n"
           "Checking, for verify; it takes -o, --time-limit, --part and --section too:\n"
           "  --sample M|all         recount M random records by other code\n"
           "  --independent          recount by plain recursion, sharing no code\n"
           "  --seed S               repeat an earlier choice of records\n"
           "  --dry-run              only say what the recount would cost\n"
           "  --against OTHER        compare with another run, section by section\n"
           "\n"
           "Tuning:\n"
           "  --method METHOD        %s\n"
           "  -k, --depth K          rows in a prefix\n"
           "  --no-symmetry          no weights: a unit's count is a number of solutions\n"
           "  --kernel KERNEL        %s\n"
           "  --threads T            for each rank; default: all cores, or 1 under mpirun\n"
           "  --silence-limit T      end the job when a rank is silent that long (60s)\n"
           "\n"
           "Exit codes: 0 done; 1 failed; 2 wrong usage or input; 3 a result failed a check;\n"
           "75 stopped early and can be resumed.\n",
           nq_names_text(nq_shard_format_choice).text, nq_names_text(described_method).text,
           nq_names_text(nq_kernel_choice).text);
}
