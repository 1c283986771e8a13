#include "cli/output/resume_command.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/output/say.h"
#include "cli/output/shell.h"
#include "mpi/world.h"
#include "os/files.h"
#include "os/process.h"

/* As it was typed. A --grid goes after the last option. */
static void put_program(FILE *stream, const nq_options *options)
{
    int last = options->argc - 1;
    while (last && !options->option_of_word[last])
        last--;
    for (int i = 0; i < options->argc; i++) {
        const nq_option *option = options->option_of_word[i];
        if (!option || !nq_is_replaced_by_grid(options, option))
            nq_put_shell_word(stream, options->argv[i]);
        if (i == last)
            nq_put_piped_board(stream, options);
    }
}

static void put_srun(FILE *stream)
{
    const char *type = getenv("SLURM_MPI_TYPE"), *cpus = getenv("SLURM_CPUS_PER_TASK");
    fputs(" srun", stream);
    if (type)
        nq_put_shell_word(stream, nq_path_of("--mpi=%s", type).text);
    fprintf(stream, " -n %d", nq_world_size());
    if (cpus)
        nq_put_shell_word(stream, nq_path_of("--cpus-per-task=%s", cpus).text);
}

static bool ends_in_program(nq_arguments line, const nq_options *options)
{
    size_t own = (size_t)options->argc;
    for (size_t i = 1; i <= own; i++)
        if (i >= line.count || strcmp(line.words[line.count - i], options->argv[own - i]) != 0)
            return false;
    return true;
}

/* Open MPI 5's mpirun turns into prterun, which takes other options and variables when it is called itself. A site
 * may keep the two in different folders. */
static nq_path as_typed(const char *launcher)
{
    const char *slash = strrchr(launcher, '/'), *name = slash ? slash + 1 : launcher;
    if (strcmp(name, "prterun") != 0)
        return nq_path_of("%s", launcher);
    nq_path beside = nq_path_of("%.*smpirun", (int)(name - launcher), launcher);
    return access(beside.text, X_OK) ? nq_path_of("mpirun") : beside;
}

/* Only mpirun's own command line has its hosts and options. False if it is on another host. */
static bool put_mpirun_and_program(FILE *stream, const nq_options *options)
{
    nq_arguments line = nq_process_arguments(nq_process_find_mpirun());
    bool found = line.count, direct = ends_in_program(line, options); /* and not through a wrapper */
    for (size_t i = 0; i < line.count - (direct ? (size_t)options->argc : 0); i++)
        nq_put_shell_word(stream, i ? line.words[i] : as_typed(line.words[i]).text);
    if (direct || !found)
        put_program(stream, options);
    nq_arguments_free(&line);
    return found;
}

void nq_say_resume_command(const nq_options *options)
{
    const char *given = getenv("NQ_RESUME_COMMAND");
    if (given) {
        nq_say("to continue, run: %s", given);
        return;
    }
    char *text = NULL;
    size_t bytes;
    FILE *stream = open_memstream(&text, &bytes);
    if (!stream)
        return;
    bool whole = true, joined = !options->in_farm && (options->launch.by_mpi || nq_world_size() > 1);
    if (joined && options->launch.by_srun)
        put_srun(stream);
    if (joined && !options->launch.by_srun)
        whole = put_mpirun_and_program(stream, options);
    else
        put_program(stream, options);
    if (!fclose(stream))
        nq_say("%sto continue, run:%s", whole ? "" : "with the same launcher before it, or on one machine, ", text);
    free(text);
}
