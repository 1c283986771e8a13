#include "cli/output/sbatch_line.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/output/shell.h"
#include "os/files.h"

/* Most sites allow a day. A longer count requeues itself. */
enum { START_UP_MINUTES = 5, MOST_MINUTES = 24 * 60 };

/* In NQ_JOBS, or in the checkout or the installation that this program belongs to. */
static nq_path find_script(void)
{
    nq_path own = {""}, found;
    if (readlink("/proc/self/exe", own.text, sizeof own.text - 1) > 0)
        *strrchr(own.text, '/') = '\0';
    const char *given = getenv("NQ_JOBS");
    if (given)
        return nq_path_of("%s/requeue.sbatch", given);
    if (realpath(nq_path_of("%s/../jobs/requeue.sbatch", own.text).text, found.text) ||
        realpath(nq_path_of("%s/../share/nqueens-mpi/jobs/requeue.sbatch", own.text).text, found.text))
        return found;
    return nq_path_of("jobs/requeue.sbatch");
}

static void put_problem(FILE *stream, const nq_options *options, int n, const char *directory)
{
    if (directory) {
        fputs(" -o", stream);
        nq_put_shell_word(stream, directory);
    } else {
        fprintf(stream, " %d", n);
    }
    const nq_option *option;
    for (int row = 0; (option = nq_option_at(row)); row++) {
        if (!options->given[row] || !(option->flags & NQ_GOES_TO_SBATCH) || nq_is_replaced_by_grid(options, option))
            continue;
        fprintf(stream, " --%s", option->name);
        if (option->value)
            nq_put_shell_word(stream, options->given[row]);
    }
    nq_put_piped_board(stream, options);
}

char *nq_sbatch_line(const nq_options *options, int n, const char *directory, int nodes, nq_fit fit, double wall_s)
{
    char *line = NULL;
    size_t bytes;
    FILE *stream = open_memstream(&line, &bytes);
    if (!stream)
        return NULL;
    int minutes = (int)fmin(ceil(wall_s / 60) + START_UP_MINUTES, MOST_MINUTES);
    fprintf(stream, "sbatch -N %d --ntasks-per-node=%d --cpus-per-task=%d --mem=%" PRIu64 "M -t %d:%02d:00", nodes,
            fit.ranks_per_node, fit.threads, ((fit.node_bytes - 1) >> 20) + 1, minutes / 60, minutes % 60);
    fputs(" --threads-per-core=1", stream); /* or else, with SMT, Slurm takes each hardware thread for a CPU */
    nq_put_shell_word(stream, find_script().text);
    put_problem(stream, options, n, directory);
    if (!fclose(stream))
        return line;
    free(line);
    return NULL;
}
