/* nqueens-mpi: decides which ranks take part in a command, and turns its status into a message and an exit code.
 *
 * Only rank 0 prints, and only it exits with a failure: any other would make mpirun kill the rest at once. */
#include <math.h>
#include <signal.h>
#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/help.h"
#include "cli/output/progress.h"
#include "cli/output/say.h"
#include "core/kernels/dispatch.h"
#include "mpi/worker.h"
#include "mpi/world.h"
#include "os/clock.h"
#include "os/signals.h"
#include "run/store/manifest.h"

static nq_status show_help(nq_invocation *invocation, nq_error *err)
{
    (void)invocation;
    nq_print_help();
    return nq_flush_results(err);
}

static nq_status show_version(nq_invocation *invocation, nq_error *err)
{
    (void)invocation;
    const nq_kernel *kernel;
    NQ_TRY(nq_kernel_choose(NULL, &kernel, err));
    printf("nqueens-mpi %s\nrun format %d; best kernel here %s; %s zstd; %s\n", nq_version(), NQ_FORMAT_VERSION,
           kernel->name, NQ_HAVE_ZSTD ? "with" : "without", nq_world_library());
    return nq_flush_results(err);
}

static nq_status (*const commands[])(nq_invocation *, nq_error *) = {
    [NQ_COUNT] = nq_command_count,   [NQ_LIST] = nq_command_list,     [NQ_ESTIMATE] = nq_command_estimate,
    [NQ_STATUS] = nq_command_status, [NQ_VERIFY] = nq_command_verify, [NQ_HELP] = show_help,
    [NQ_SHOW_VERSION] = show_version};

static int finish(nq_status status, const nq_error *error)
{
    if (status != NQ_OK && status != NQ_STOPPED) /* a command that stops says why itself */
        nq_say("%s", error->message);
    nq_world_end((int)status);
    return (int)status;
}

int main(int argc, char **argv)
{
    double began_s = nq_now_s();
    signal(SIGPIPE, SIG_IGN); /* both become write errors, which are checked */
    signal(SIGXFSZ, SIG_IGN);
    nq_error error = {{0}};
    nq_options options;
    nq_status status = nq_options_parse(&options, argc, argv, &error);
    options.launch = nq_launch_detect();
    options.began_s = began_s;

    if (status == NQ_OK && (options.command == NQ_COUNT || (options.command == NQ_VERIFY && options.sample))) {
        nq_signals_catch();
        status = nq_world_start(options.launch, &error);
        nq_signals_catch(); /* some MPI libraries take SIGUSR1 for themselves */
        if (status == NQ_OK && nq_world_rank() > 0)
            return finish(nq_worker_serve(&error), &error);
        if (status == NQ_OK)
            options.launch.rank = 0;
    }
    if (options.launch.rank > 0)
        return finish(NQ_OK, &error);
    nq_invocation invocation = {options,
                                {.kernel = options.kernel, .threads = options.threads, .silence_s = options.silence_s}};
    if (options.time_limit_s > 0) /* the margin is for stopping the ranks and syncing the files */
        invocation.job.deadline_s = began_s + options.time_limit_s - fmin(0.08 * options.time_limit_s, 30);
    nq_progress_attach(&invocation.job, &options);
    return finish(status == NQ_OK ? commands[options.command](&invocation, &error) : status, &error);
}
