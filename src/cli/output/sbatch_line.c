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

/* Nothing if there are no lines. */
static void put_lines(FILE *stream, const char *option, const int *lines, int count)
{
    for (int i = 0; i < count; i++)
        fprintf(stream, "%s%d", i ? "," : option, lines[i]);
}

/* Nothing if the word is NULL. */
static void put_word(FILE *stream, const char *option, const char *word)
{
    if (!word)
        return;
    fputs(option, stream);
    nq_put_shell_word(stream, word);
}

static void put_problem(FILE *stream, const nq_options *options, int n)
{
    const nq_choices *choices = &options->choices;
    fprintf(stream, " %d%s%s", n, choices->no_symmetry ? " --no-symmetry" : "", choices->unique ? " --unique" : "");
    if (choices->method != NQ_METHOD_AUTO)
        fprintf(stream, " --method %s", nq_method_name(choices->method));
    if (choices->depth != NQ_DEPTH_AUTO)
        fprintf(stream, " --depth %d", choices->depth);
    if (strcmp(options->kernel, "auto") != 0)
        fprintf(stream, " --kernel %s", options->kernel);
    put_lines(stream, " --prefix ", options->prefix, options->prefix_length);
    put_lines(stream, " --dark-rows ", options->dark_rows, options->dark_row_count);
    if (options->one_based)
        fputs(" --one-based", stream);
    put_word(stream, " --board", options->board_file);
    put_word(stream, " --cells", options->cells_text);
}

char *nq_sbatch_line(const nq_options *options, int n, int nodes, nq_fit fit, double wall_s)
{
    char *line = NULL;
    size_t bytes;
    FILE *stream = open_memstream(&line, &bytes);
    if (!stream)
        return NULL;
    int minutes = (int)fmin(ceil(wall_s / 60) + START_UP_MINUTES, MOST_MINUTES);
    fprintf(stream, "sbatch -N %d --ntasks-per-node=%d --cpus-per-task=%d --mem=%" PRIu64 "M -t %d:%02d:00", nodes,
            fit.ranks_per_node, fit.threads, ((fit.node_bytes - 1) >> 20) + 1, minutes / 60, minutes % 60);
    nq_put_shell_word(stream, find_script().text);
    put_problem(stream, options, n);
    if (!fclose(stream))
        return line;
    free(line);
    return NULL;
}
